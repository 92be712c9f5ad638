// A script in the forms in which people paste it: the run and the analyser must see through each.

#include "session/workbench.h"

namespace kp::session {
namespace {

std::string with_margin(std::string_view margin, const std::string& text) {
  std::string marked;
  for (const char byte : text) {
    if (marked.empty() || marked.back() == '\n') marked += margin;
    marked += byte;
  }
  return marked;
}

struct Form {
  std::string of(const std::string& text) const {
    return before + with_margin(margin, text) + after;
  }
  int lines_before() const { return static_cast<int>(std::ranges::count(before, '\n')); }

  std::string before, margin, after;
};

const Form kForms[] = {{"", "\t", ""},
                       {"Here’s a kernel:\n\n```python\n", "", "```\nIt's short."},
                       {"1. Run:\n   ```py\n", "   ", "   ```\n"},
                       {"Python 3.13\n", ">>> ", ""},
                       {"!pip install triton\n%%capture\n", "", ""}};

class Pasted : public Workbench {
 protected:
  /// With its places as they would be in the plain text.
  Json hints(const Form& form) {
    Json all = check(form.of(scale))["hints"];
    for (Json& hint : all) {
      Json& at = hint["position"];
      at = {at["line"].get<int>() - form.lines_before(),
            at["column"].get<size_t>() - form.margin.size()};
    }
    return all;
  }

  const std::string scale = script_of(kScale);
};

TEST_F(Pasted, HintsAndListingsKeepTheirPlaces) {
  ASSERT_EQ(run(scale), 0);
  const Json plain = hints({});
  ASSERT_EQ(plain.size(), 5U);
  for (const Form& form : kForms) {
    SCOPED_TRACE(form.of(scale));
    ASSERT_EQ(run(form.of(scale)), 0) << output;
    EXPECT_EQ(output, "");
    EXPECT_EQ(check(form.of(scale))["problems"], Json::array());
    EXPECT_EQ(hints(form), plain);
    EXPECT_EQ(findings["launches"][0]["line"], 10 + form.lines_before());
    const std::string ttir = ask({{"ask", "ttir"}, {"specialization", 0}})["text"];
    const std::string load =
        kp::format("\"script.py\":{}:{}", 6 + form.lines_before(), 9 + form.margin.size());
    EXPECT_NE(ttir.find(load), std::string::npos) << ttir;
  }
}

TEST_F(Pasted, AnAddedImportFitsIn) {
  for (const Form& form : kForms) {
    const std::string text = form.of("np.ones(2)\n");
    EXPECT_EQ(edited(text, check(text)["problems"].at(0)["fixes"].at(0)["edits"]),
              form.of("import numpy as np\nnp.ones(2)\n"));
  }
}

TEST_F(Pasted, ASettingIsRefusedWithAFix) {
  const std::string text = "%env A=b c\nimport os; print(os.environ['A'])\n";
  EXPECT_EQ(run(text), 1);
  EXPECT_EQ(run(edited(text, check(text)["problems"].at(0)["fixes"].at(0)["edits"])), 0);
  EXPECT_EQ(output, "b c\n");
}

TEST_F(Pasted, AWrittenModuleHasItsOwnGlobalsAndTheScriptsLines) {
  const std::string text =
      "%%writefile k.py\nn = 0\ndef f(): return 1 / n\n# %%\nimport k\nn = 1\nk.f()\n";
  EXPECT_EQ(check(text)["problems"], Json::array());
  EXPECT_EQ(run(text), 1);
  EXPECT_TRUE(output.starts_with("script.py:3:17: ZeroDivisionError")) << output;
}

TEST_F(Pasted, ANotebooksJsonRunsAndCanBecomeAScript) {
  const std::string text =
      R"json({"cells": [{"cell_type": "code", "source": "print(1)", "id": null}]})json";
  EXPECT_EQ(run(text), 0);
  EXPECT_EQ(output, "1\n");
  const Json problems = check(text)["problems"];
  ASSERT_EQ(problems.size(), 1U);
  EXPECT_EQ(edited(text, problems[0]["fixes"].at(0)["edits"]), "# %% cell 1\nprint(1)\n");
}

TEST_F(Pasted, ExecStaysStrict) {
  for (const char* code : {"' x = 1'", "'!ls'", "'>>> x = 1'"}) {
    EXPECT_EQ(run(kp::format("exec({})", code)), 1) << code;
  }
}

}  // namespace
}  // namespace kp::session
