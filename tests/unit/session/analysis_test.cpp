#include <filesystem>
#include <fstream>
#include <sstream>

#include "analysis/libraries.h"
#include "python/module.h"
#include "python/operations.h"
#include "session/standby.h"
#include "session/workbench.h"

namespace kp::session {
namespace {

class Analyser : public Workbench {
 protected:
  /// Each as "LINE Kind".
  Json problems(const std::string& text) {
    Json found = Json::array();
    for (const Json& problem : Json(check(text)["problems"])) {
      found.push_back(problem["path"][0]["start"]["line"].dump() + " " +
                      problem["kind"].get<std::string>());
    }
    return found;
  }

  std::string fixed(const std::string& text) {
    return edited(text, check(text)["problems"].at(0)["fixes"].at(0)["edits"]);
  }

  Json hints(const std::string& text) {
    Json labels = Json::array();
    for (const Json& hint : Json(check(text)["hints"])) labels.push_back(hint["label"]);
    return labels;
  }

  std::map<std::string, Json> completions(const std::string& text) {
    std::map<std::string, Json> items;
    for (const Json& item : Json(ask_at("complete", text)["items"])) items[item["label"]] = item;
    return items;
  }

  Json control(const std::string& text, const char* name) {
    for (const Json& one : ask({{"ask", "controls"}, {"source", text}})) {
      if (one["name"] == name) return one;
    }
    return {};
  }

  std::string chosen(const std::string& text, const char* name, const char* value) {
    for (const Json& choice : Json(control(text, name)["choices"])) {
      if (choice["value"] == value) return edited(text, choice["edits"]);
    }
    return "no such choice";
  }

  const std::string scale = script_of(kScale);
  const Json none = Json::array();
};

TEST_F(Analyser, ReportsEveryFaultOfHalfTypedCode) {
  EXPECT_EQ(problems(script_of("a = (1 +\nimport numpi\nb = tl.lod\nc = missing\nif b\n  d = 1\n")),
            Json({"3 SyntaxError", "4 ModuleNotFoundError", "5 AttributeError", "6 NameError",
                  "7 SyntaxError"}));
  EXPECT_EQ(problems("def f(a, b:\n    return a + b\nx = f(1,\nprint(x)\nprint(f)\n"),
            Json::array({"1 SyntaxError", "3 SyntaxError"}));
}

TEST_F(Analyser, OffersFixes) {
  EXPECT_EQ(fixed(replaced(scale, "tl.load", "tl.laod")), scale);
  EXPECT_EQ(fixed(replaced(scale, "tl.arange", "arange")), scale);
  EXPECT_EQ(fixed(replaced(scale, "x_ptr + offsets", "x_ptr + ofsets")), scale);
  EXPECT_EQ(fixed("import torch\ntorch.manual_sed(0)\n"), "import torch\ntorch.manual_seed(0)\n");
  EXPECT_EQ(fixed("import triton.langauge\n"), "import triton.language\n");
  EXPECT_EQ(fixed("'''Text.'''\nnp.ones(2)\n"), "'''Text.'''\nimport numpy as np\nnp.ones(2)\n");
}

TEST_F(Analyser, KeepsQuietWhereTheScriptExpectsAFailure) {
  EXPECT_EQ(problems(script_of(R"(try:
    import flash_attn
except ImportError:
    flash_attn = None
if hasattr(tl, "novel"):
    tl.novel()
def outer():
    global made
    made = [last := item for item in range(3)]
    return last
print(made, __file__)
)")),
            none);
}

TEST_F(Analyser, RaisesNoFalseAlarmInTheGallery) {
  int count = 0;
  for (const auto& entry :
       std::filesystem::directory_iterator(KERNELPAD_TESTS_DIR "/../examples")) {
    if (entry.path().extension() != ".py") continue;
    std::stringstream text;
    text << std::ifstream(entry.path()).rdbuf();
    EXPECT_EQ(problems(text.str()), none) << entry.path();
    ++count;
  }
  EXPECT_GT(count, 0);
}

TEST_F(Analyser, ShowsTypesAfterARunAndFollowsEdits) {
  EXPECT_EQ(hints(scale), none);
  ASSERT_EQ(run(scale), 0) << output;
  EXPECT_EQ(hints(scale), Json({": *float16", ": int32", " = 64", ": int32[64]", ": float16[64]"}));
  EXPECT_EQ(hints(replaced(scale, "< n)\n", "< n).to(tl.int8)[:, None]\n"))[4], ": int8[64, 1]");
  EXPECT_EQ(hints(replaced(scale, "    x = ", "    y = offsets.\n    x = ")), hints(scale));
  EXPECT_EQ(ask_at("hover", replaced(scale, "x * 2", "$x * 2"))["code"], "x: float16[64]");
  EXPECT_EQ(ask_at("hover", replaced(scale, "(data", "(da$ta"))["code"], "data: float16[100]");
}

TEST_F(Analyser, FindsTypeErrorsWithoutAnotherRun) {
  ASSERT_EQ(run(scale), 0);
  EXPECT_EQ(problems(scale), none);
  EXPECT_EQ(problems(replaced(scale, "x * 2", "x + tl.arange(0, 8)")),
            Json({"7 CompilationError"}));
  EXPECT_EQ(problems(replaced(scale, "BLOCK: tl.constexpr", "BLOCK")),
            Json({"5 CompilationError"}));
  EXPECT_EQ(problems(replaced(scale, "tl.load", "tl.lod")), Json({"6 AttributeError"}));
  EXPECT_EQ(problems(replaced(scale, "n, BLOCK", "n, extra, BLOCK")), none);
}

TEST_F(Analyser, KeepsTheHintsBelowAnErrorUnlessATypeHasChanged) {
  ASSERT_EQ(run(scale), 0);
  const Json all = hints(scale);
  const std::string faulty =
      replaced(scale, "    x = ", "    y = offsets + tl.arange(0, 8)\n    x = ");
  EXPECT_EQ(problems(faulty), Json({"6 CompilationError"}));
  EXPECT_EQ(hints(faulty), all);
  EXPECT_EQ(check(faulty)["hints"].back()["position"], Json({{"line", 7}, {"column", 6}}));
  // Neither the faulty line nor an edited one keeps its hint.
  EXPECT_EQ(hints(replaced(scale, "0, BLOCK)", "0, 3)")), Json({all[0], all[1], all[2], all[4]}));
  EXPECT_EQ(hints(replaced(faulty, "x_ptr + offsets,", "x_ptr,")).size(), 4U);
  EXPECT_EQ(hints(replaced(faulty, "0, BLOCK)", "0, 32)")).back(), ": int32[32]");
}

TEST_F(Analyser, LearnsFromALaunchThatDidNotCompile) {
  const std::string faulty = replaced(scale, "tl.arange(0, BLOCK)", "tl.arange(0, n)");
  ASSERT_EQ(run(faulty), 1);
  EXPECT_EQ(problems(faulty), Json({"5 CompilationError"}));
  EXPECT_EQ(hints(scale).size(), 5U);
}

TEST_F(Analyser, FollowsHelpersClosuresAndComputedGlobals) {
  const std::string text = script_of(R"(WIDTH = tl.constexpr(torch.ones(4).numel())
@triton.jit
def widen(v):
    return v[:, None] + tl.zeros((1, WIDTH), tl.float32)
def make(length):
    @triton.jit
    def kernel(out, HELPER: tl.constexpr, TYPE: tl.constexpr):
        wide = HELPER(tl.arange(0, length)).to(TYPE)
    return kernel
make(tl.constexpr(8))[(1,)](torch.ones(1, device="cuda"), widen, tl.bfloat16)
)");
  ASSERT_EQ(run(text), 0) << output;
  EXPECT_EQ(hints(text).front(), ": int32[8]");
  EXPECT_EQ(hints(text).back(), ": bfloat16[8, 4]");
  EXPECT_EQ(check(replaced(text, "(1, WIDTH)", "(2, WIDTH)"))["problems"].at(0)["path"].size(), 2U);
}

TEST_F(Analyser, NeitherRunsHostCodeNorHangs) {
  ASSERT_EQ(run(scale), 0);
  const std::string endless = "@triton.constexpr_function\ndef spin():\n    while True: pass\n";
  EXPECT_EQ(problems(replaced(scale, "x * 2", "x * spin()") + endless + "spin()\n"), none);
  EXPECT_EQ(hints(replaced(scale, "x * 2", "x * K") + endless + "K = spin()\n").size(), 5U);
  EXPECT_EQ(problems(replaced(
                scale, "    x = ", "    for i in tl.static_range(1 << 30): n += i\n    x = ")),
            none);
  EXPECT_EQ(run(scale), 0);
}

TEST_F(Analyser, Completes) {
  EXPECT_EQ(completions(script_of("tl.ar$"))["arange"]["detail"], "arange(start, end)");
  EXPECT_TRUE(completions(script_of("y = f(torch.$")).contains("manual_seed"));
  EXPECT_EQ(completions(scale + "data.$")["stride"]["kind"], "function");
  EXPECT_TRUE(completions(replaced(scale, "x * 2", "x.$")).contains("to"));
  EXPECT_TRUE(completions(replaced(scale, "data =", "    $\ndata =")).contains("offsets"));
  EXPECT_FALSE(completions(scale + "$").contains("offsets"));
  EXPECT_TRUE(completions("from triton.language.extra import $").contains("libdevice"));
  EXPECT_TRUE(completions(script_of("x = 1  # tl.$")).empty());
  EXPECT_TRUE(completions(script_of("x = 1.$")).empty());

  const auto keywords = completions(script_of("tl.load(p, mask=f(a, b), $"));
  EXPECT_TRUE(keywords.contains("other="));
  EXPECT_FALSE(keywords.contains("mask=") || keywords.contains("pointer="));
  EXPECT_TRUE(completions(scale + "scale[(1,)](data, $").contains("num_warps="));
}

TEST_F(Analyser, KnowsTheActiveParameter) {
  const auto active = [&](const std::string& call) {
    const Json help = ask_at("signature", scale + call);
    const Json& place = help["parameters"].at(help["activeParameter"].get<size_t>());
    return help["label"].get<std::string>().substr(place[0],
                                                   place[1].get<int>() - place[0].get<int>());
  };
  EXPECT_EQ(active("tl.store(p + f(1, 2), $"), "value");
  EXPECT_EQ(active("tl.load(p,\n  # why, and how\n  other=[1, $"), "other=None");
  EXPECT_EQ(active("tl.reshape(x, 2, 3$)"), "*shape");
  EXPECT_EQ(active("scale[(1,)](data, 3, $)"), "BLOCK: tl.constexpr");
  EXPECT_EQ(active("data.sum($"), "dim=None");
  EXPECT_EQ(active("tl.static_range($"), "arg1");
}

TEST_F(Analyser, GoesToDefinitions) {
  const auto line_of = [&](const std::string& text) {
    return ask_at("definition", text)["start"]["line"];
  };
  EXPECT_EQ(line_of(replaced(scale, "scale[", "sca$le[")), 4);
  EXPECT_EQ(line_of(replaced(scale, "x * 2", "x$ * 2")), 6);
  EXPECT_EQ(line_of("a = 1\na = 2\na = $a + 1\n"), 2);
  EXPECT_TRUE(ask_at("definition", "mask = 1\nf(ma$sk=2)\n").is_null());
}

TEST_F(Analyser, CountsColumnsInUtf16) {
  const Json range = ask({{"ask", "hover"},
                          {"source", "import torch\n'😀é'; torch.rand\n"},
                          {"position", {{"line", 2}, {"column", 14}}}})["range"];
  EXPECT_EQ(range["start"]["column"], 14);
  EXPECT_EQ(range["end"]["column"], 18);
}

TEST_F(Analyser, AnswersEverywhereInEveryPrefixOfAScript) {
  ASSERT_EQ(run(scale), 0);
  for (size_t size = 0; size < scale.size(); size += 11) {
    const std::string text = scale.substr(0, size);
    EXPECT_TRUE(check(text).is_object()) << text;
    EXPECT_FALSE(ask_at("signature", text + "$").is_string()) << text;
    EXPECT_TRUE(ask({{"ask", "controls"}, {"source", text}}).is_array()) << text;
  }
}

TEST_F(Analyser, DocumentsAllOfTheLanguage) {
  const std::map<std::string, Json> members = completions(script_of("tl.$"));
  EXPECT_GT(members.size(), 100U);
  for (const auto& [name, item] : members) {
    EXPECT_TRUE(item["kind"] == "module" || !item["documentation"].get<std::string>().empty())
        << name;
  }
}

TEST_F(Analyser, AnswersAlikeWhateverItWasAskedBefore) {
  const std::string reads_global = replaced(scale, "x * 2", "x * SIZE");
  const std::string allowed = "import os; os.environ['TRITON_ALLOW_NON_CONSTEXPR_GLOBALS'] = '1'\n";
  ASSERT_EQ(run(allowed + reads_global), kExitSuccess);
  EXPECT_EQ(problems(reads_global), none);
  lessons["switches"] = none;
  EXPECT_EQ(problems(reads_global), Json({"7 CompilationError"}));

  // A long text has the interpreter replaced.
  const Json first = check(scale);
  check(std::string(5 << 20, '\n'));
  EXPECT_EQ(check(scale), first);
}

TEST_F(Analyser, NoticesEachEditThatBearsOnAKernel) {
  const std::string text = script_of(R"(from triton.language import float16 as narrow
WIDTH = tl.constexpr(8)
@triton.jit
def lanes():
    return tl.arange(0, WIDTH)
@triton.jit
def fill(out):
    tile = lanes().to(narrow)
fill[(1,)](torch.ones(8, device="cuda"))
)");
  ASSERT_EQ(run(text), kExitSuccess);
  const auto last_hint = [&](const std::string& edit) {
    check(text);
    const Json hint = check(edit)["hints"].back();
    return hint["position"]["line"].dump() + hint["label"].get<std::string>();
  };
  EXPECT_EQ(last_hint("\n\n" + text), "12: float16[8]");
  EXPECT_EQ(last_hint(replaced(text, "constexpr(8)", "constexpr(4)")), "10: float16[4]");
  EXPECT_EQ(last_hint(replaced(text, "(0, WIDTH)", "(0, 2)")), "10: float16[2]");
  EXPECT_EQ(last_hint(replaced(text, "import float16", "import int8")), "10: int8[8]");
  check(text);
  EXPECT_EQ(problems(replaced(text, "@triton.jit\ndef lanes", "\ndef lanes")).size(), 1U);
}

TEST_F(Analyser, LearnsAboutAFileThatTheScriptImports) {
  const std::string kernel = scale.substr(0, scale.find("data ="));
  const auto read_file = [&](const std::string& path) {
    return path == "answer.py" ? std::optional(kernel) : std::nullopt;
  };
  const Script harness{.name = "check.py",
                       .text =
                           "import torch, answer\n"
                           "answer.scale[(1,)](torch.ones(8, device='cuda'), 8, 8)",
                       .subject = "answer.py"};
  ASSERT_EQ(run_script(harness, {.read_file = read_file}), kExitSuccess) << output;
  const Json labels = hints(kernel);
  EXPECT_EQ(labels.back(), ": float32[8]");
}

TEST_F(Analyser, DocumentsOnlyWhatExists) {
  analysis::Libraries& libraries = libraries_for(0);
  const auto expect_all = [&](const char* table, std::vector<std::string> prefixes) {
    py::iterate(py::import_from("_manual", py::Name(table)), [&](const py::Value& name) {
      const auto exists = [&](const std::string& prefix) {
        return libraries.describe(prefix + py::str(name)).has_value();
      };
      EXPECT_TRUE(std::ranges::any_of(prefixes, exists)) << py::str(name);
    });
  };
  expect_all("LANGUAGE", {"triton.language."});
  expect_all("TILE", {"triton.language.tensor."});
  expect_all("TORCH", {"torch.", "torch.Tensor."});
  expect_all("HOST", {""});
}

TEST_F(Analyser, DescribesWhatAnyLibraryHasOrPretendsToHave) {
  analysis::Libraries& libraries = libraries_for(0);
  const py::Value names = py::call(py::import_from("_interpreter", py::Name("library_names")));
  py::iterate(names, [&](const py::Value& name) {
    EXPECT_NO_THROW(libraries.members(py::str(name))) << py::str(name);
    EXPECT_NO_THROW(libraries.describe(py::str(name) + ".other")) << py::str(name);
  });
  EXPECT_TRUE(libraries.describe("matplotlib.patches.Rectangle"));
}

TEST_F(Analyser, AControlTellsTheGridsAxesApart) {
  const std::string text = script_of(R"(@triton.jit
def tiles(out, BM: tl.constexpr, BN: tl.constexpr, WIDTH: tl.constexpr):
    row, column = tl.program_id(0) * BM, tl.program_id(axis=1) * BN
    tl.store(out + row * WIDTH + column, 1)
width = 128
out = torch.zeros(64, width, device="cuda")
grid = (triton.cdiv(64, 32), triton.cdiv(128, 32))
tiles[grid](out, BM=32, BN=32, WIDTH=width)
)");
  ASSERT_EQ(run(text), 0) << output;
  EXPECT_EQ(chosen(text, "BN", "16"),
            replaced(replaced(text, "BN=32", "BN=16"), "128, 32", "128, 16"));
  EXPECT_EQ(chosen(text, "WIDTH", "256"), replaced(text, "width = 128", "width = 256"));
}

TEST_F(Analyser, HeedsTheSwitchesOfTheRun) {
  const std::string text = "import os; os.environ['TRITON_INTERPRET'] = '1'\n" +
                           replaced(scale, "    x = ", "    print(n)\n    x = ");
  ASSERT_EQ(run(text), 0) << output;
  EXPECT_EQ(problems(text), none);
}

TEST_F(Analyser, AControlEditsTheLiteralThatTheGridShares) {
  ASSERT_EQ(run(scale), 0);
  EXPECT_EQ(chosen(scale, "BLOCK", "16"), replaced(scale, "SIZE = 64", "SIZE = 16"));
  const std::string warps = chosen(scale, "num_warps", "8");
  EXPECT_EQ(warps, replaced(scale, "=SIZE)", "=SIZE, num_warps=8)"));
  EXPECT_EQ(chosen(warps, "num_warps", "2"), replaced(scale, "=SIZE)", "=SIZE, num_warps=2)"));

  const auto launched = [&](const char* launch) {
    return scale.substr(0, scale.rfind("scale[")) + launch;
  };
  EXPECT_EQ(chosen(launched("scale[(triton.cdiv(100, 64),)](data, 100, 64)"), "BLOCK", "32"),
            launched("scale[(triton.cdiv(100, 32),)](data, 100, 32)"));
  EXPECT_EQ(chosen(launched("def go(b=64):\n  scale[lambda m: (m['BLOCK'],)](data, 100, b)\ngo()"),
                   "BLOCK", "32"),
            launched("def go(b=32):\n  scale[lambda m: (m['BLOCK'],)](data, 100, b)\ngo()"));
  for (const char* unsafe : {"scale[(2,)](data, 100, 64)", "scale[(2,)](data, 100, SIZE)",
                             "scale[((100 + 63) // 64,)](data, 100, 64)",
                             "scale[(1,)](data, 100, triton.next_power_of_2(100))"}) {
    EXPECT_EQ(control(launched(unsafe), "BLOCK")["choices"], none) << unsafe;
    EXPECT_NE(control(launched(unsafe), "BLOCK")["note"], "") << unsafe;
  }
}

}  // namespace
}  // namespace kp::session
