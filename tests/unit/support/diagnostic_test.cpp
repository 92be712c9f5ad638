#include "support/diagnostic.h"

#include <gtest/gtest.h>

#include "support/spelling.h"

namespace kp {
namespace {

TEST(Diagnostic, ShowsPlaceCaretHelpAndCallersButNotLibraryCode) {
  const SourceFile user("a.py", "def f():\r\n    é = bad + 1\nf()\n");
  const SourceFile library("lib.py", "pass\n", SourceFile::Origin::Library);
  const Error failure = error("NameError", "no {}", "bad")
                            .help("define it")
                            .at({&library, 0, 4}, "inner")
                            .at({&user, 19, 22}, "f")
                            .at({&user, 27, 30});
  EXPECT_EQ(render(failure.diagnostic()),
            "a.py:2:9: NameError: no bad\n"
            "    2 |     é = bad + 1\n"
            "      |         ^~~\n"
            "  help: define it\n"
            "  called from a.py:3:1\n"
            "      f()\n");
}

TEST(SourceFile, AByteOrderMarkTakesNoColumn) {
  const SourceFile file("a.py", "\xEF\xBB\xBFprint(y)\n");
  EXPECT_EQ(file.position(9).column, 7U);
  EXPECT_EQ(file.position(0).column, 1U);
  EXPECT_EQ(file.line(1), "print(y)");
}

TEST(Diagnostic, ShortensLongLinesAndDeepPaths) {
  const SourceFile file("a.py", std::string(5000, 'x'));
  Diagnostic diagnostic{.kind = "RecursionError"};
  diagnostic.path.assign(1001, {{&file, 4000, 4001}, "f"});
  const std::string text = render(diagnostic);
  EXPECT_NE(text.find("988 more calls"), std::string::npos);
  EXPECT_LT(text.size(), 4000U);
}

TEST(Spelling, SuggestsOnlyNearNames) {
  const std::string_view names[] = {"offsets", "mask", "BLOCK"};
  EXPECT_EQ(suggest_spelling("ofsets", names), "did you mean `offsets`?");
  EXPECT_EQ(suggest_spelling("maks", names), "did you mean `mask`?");
  EXPECT_EQ(suggest_spelling("block", names), "did you mean `BLOCK`?");
  EXPECT_EQ(suggest_spelling("stride", names), "");
}

}  // namespace
}  // namespace kp
