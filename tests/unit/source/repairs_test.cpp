#include "source/repairs.h"

#include <gtest/gtest.h>

#include <map>
#include <ranges>

#include "syntax/masked.h"

namespace kp::source {
namespace {

using Outcomes = std::map<std::string, std::string>;

/// What each fix of the first problem makes of the text, by its title.
Outcomes fixed(const std::string& text) {
  const SourceFile file("a.py", text);
  const Layout layout = find_layout(file);
  std::vector<Problem> problems;
  for (const Diagnostic& fault : syntax::parse_masked(file, layout.code).diagnostics) {
    problems.push_back({fault});
  }
  const std::vector<Fix> file_fixes = offer_repairs(file, layout, problems);
  std::vector<Fix> fixes = problems.at(0).fixes;
  for (const size_t index : problems[0].file_fixes) fixes.push_back(file_fixes.at(index));
  Outcomes outcomes;
  for (const Fix& fix : fixes) {
    std::string& outcome = outcomes[fix.title] = text;
    for (const auto& [span, replacement] : std::views::reverse(fix.edits)) {
      outcome.replace(span.begin, span.end - span.begin, replacement);
    }
  }
  return outcomes;
}

TEST(Repairs, AStringsQuotesAreFixedTogetherAndItsTextIsKept) {
  const char* both = "Replace with straight quotes";
  EXPECT_EQ(fixed("f(“a – b’s”)"), (Outcomes{{both, "f(\"a – b’s\")"}}));
  EXPECT_EQ(fixed("f(‘it’s’)"), (Outcomes{{both, "f('it’s')"}}));
  EXPECT_EQ(fixed("f(\"a”)"), (Outcomes{{"Replace with a straight quote (\")", "f(\"a\")"}}));
  EXPECT_EQ(fixed("“””a\n“b” c”””\n"), (Outcomes{{both, "\"\"\"a\n“b” c\"\"\"\n"}}));
}

TEST(Repairs, TheWholeFileIsFixedButForStringsCommentsAndProse) {
  EXPECT_EQ(
      fixed("A “kernel”:\n```\nif a ≤ b:  # ≤\n\u00a0 \u00a0 f(“x”， \"“−”\", a\u200b − 1)\n```"),
      (Outcomes{
          {"Replace with `<=`",
           "A “kernel”:\n```\nif a <= b:  # ≤\n\u00a0 \u00a0 f(“x”， \"“−”\", a\u200b − 1)\n```"},
          {"Fix all 8 look-alikes in the file",
           "A “kernel”:\n```\nif a <= b:  # ≤\n    f(\"x\", \"“−”\", a - 1)\n```"}}));
}

TEST(Repairs, ARunOfBlanksIsOnePlace) {
  EXPECT_EQ(fixed("if a:\n\u00a0 \u00a0 b\n"),
            (Outcomes{{"Replace with an ordinary space", "if a:\n    b\n"}}));
  EXPECT_EQ(fixed("\u200bx = 1"), (Outcomes{{"Delete the invisible character", "x = 1"}}));
  EXPECT_EQ(fixed("f'{a − b}'"), (Outcomes{{"Replace with `-`", "f'{a - b}'"}}));
}

TEST(Repairs, TheWidthOfATabIsLeftToTheUser) {
  EXPECT_EQ(
      fixed("if a:\n    b\n\tc = '''\n\t'''\n\td\n"),
      (Outcomes{{"Use 4 spaces a tab on this line", "if a:\n    b\n    c = '''\n\t'''\n\td\n"},
                {"Use 8 spaces a tab on this line", "if a:\n    b\n        c = '''\n\t'''\n\td\n"},
                {"Use 4 spaces a tab in the file", "if a:\n    b\n    c = '''\n\t'''\n    d\n"},
                {"Use 8 spaces a tab in the file",
                 "if a:\n    b\n        c = '''\n\t'''\n        d\n"}}));
  EXPECT_EQ(fixed("if a:\n\t\tb\n\tc\n"), Outcomes());
}

TEST(Repairs, LinesThatKeptAnIndentWhichTheFirstLostAreLinedUp) {
  EXPECT_EQ(
      fixed("a\n    if b:\n        c = (1,\n  2)\n\n    d\ne\n"),
      (Outcomes{{"Line up with the statement before", "a\nif b:\n    c = (1,\n  2)\n\nd\ne\n"}}));
  EXPECT_EQ(fixed("if a:\n\tb\n\t\tc\n"),
            (Outcomes{{"Line up with the statement before", "if a:\n\tb\n\tc\n"}}));
}

}  // namespace
}  // namespace kp::source
