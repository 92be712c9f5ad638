#include <gtest/gtest.h>

#include <random>
#include <string>

#include "syntax/parser.h"

namespace kp::syntax {
namespace {

/// One line for each diagnostic: `LINE:COLUMN Kind: message; help`.
std::vector<std::string> faults_in(const std::string& text) {
  const SourceFile file("test.py", text);
  std::vector<std::string> lines;
  for (const Diagnostic& fault : parse_module(file).diagnostics) {
    const LineColumn at = file.position(fault.path[0].span.begin);
    lines.push_back(
        kp::format("{}:{} {}: {}; {}", at.line, at.column, fault.kind, fault.message, fault.help));
  }
  return lines;
}

std::string repeat(std::string_view text, int count) {
  std::string all;
  for (int i = 0; i < count; ++i) all += text;
  return all;
}

struct Case {
  const char* text;
  const char* place;
  const char* words;
};

constexpr Case kCases[] = {
    {"if x == 0\n  pass\n", "1:10", "end this `if` line with a colon"},
    {"if x = 0:\n  pass\nelse:\n  pass\n", "1:6", "write `==`"},
    {"x = f(1,\n      2\ny = 3\n", "1:6", "'(' was never closed"},
    {"def f():\n  x = [1, g(2)\n  return x\n", "2:7", "'[' was never closed"},
    {"x = (1]\n", "1:7", "does not match opening bracket '('"},
    {"x = 1)\n", "1:6", "unmatched ')'"},
    {"print(“hi”)\n", "1:7", "curly quote"},
    {"x =\u00a01\n", "1:4", "non-breaking space"},
    {"if a:\n    b\n \u00a0 \u00a0c\n", "3:2", "non-breaking space"},
    {"print(\"hi”)\n", "1:10", "curly quote"},
    {"x = 'it’s\n", "1:5", "unterminated string"},
    {"x = a\u200b\n", "1:6", "zero-width"},
    {"f(a，b)\n", "1:4", "replace it with `,`"},
    {"x = '\xff'\n", "1:6", "UTF-8"},
    {"print('abc)\ny = 1\n", "1:7", "unterminated string"},
    {"x = '''abc\n\n", "1:5", "unterminated triple-quoted"},
    {"x = f'{a'\ny = 1\n", "1:7", "expecting '}'"},
    {"x = f'a}'\n", "1:8", "single '}'"},
    {"x = 'C:\\Users'\n", "1:8", "raw string"},
    {"x = 1.0f\n", "1:5", "invalid decimal literal"},
    {"x = 012\n", "1:5", "leading zeros"},
    {"x = 1 \\ \n", "1:7", "line continuation"},
    {"f(a b)\n", "1:3", "forgot a comma"},
    {"f(a=1, b)\n", "1:8", "positional argument follows keyword"},
    {"f(a=1, a=2)\n", "1:8", "repeated: a"},
    {"f() = 1\n", "1:1", "cannot assign to function call"},
    {"a, *b, *c = d\n", "1:8", "multiple starred"},
    {"def f(a=1, b): pass\n", "1:12", "without a default"},
    {"def f(a, a): pass\n", "1:10", "duplicate argument 'a'"},
    {"def f(lambda): pass\n", "1:7", "is a keyword"},
    {"return 1\n", "1:1", "outside function"},
    {"for x in y:\n  def f(): break\n", "2:12", "outside loop"},
    {"def f(): return [(yield) for x in y]\n", "1:19", "inside a comprehension"},
    {"x = a && b\n", "1:8", "write `and`"},
    {"i++\n", "1:4", "write `+= 1`"},
    {"print 'a'\n", "1:7", "print(...)"},
    {"!pip install triton\n", "1:1", "notebook"},
    {"if a:\n  pass\nelse if b:\n  pass\n", "3:6", "`elif`"},
    {"try:\n  pass\nx = 1\n", "1:1", "'except' or 'finally'"},
    {"x = 1\n  y = 2\n  z = 3\n", "2:1", "IndentationError: unexpected indent"},
    {"def f():\nx = 1\n", "2:1", "indented block after 'def' on line 1"},
    {"if a:\n    b\n  c\n    d\n", "3:1", "unindent does not match"},
    {"if a:\n\tb\n        c\n", "3:1", "TabError"},
    {"if a:\n\tb\n    c\n", "3:1", "TabError"},
    {"match x:\n  case y: pass\n  case 1: pass\n", "2:8", "unreachable"},
    {"async def f():\n  return 1\n", "1:1", "`async` code is unsupported"},
};

TEST(SyntaxFaults, EachGivesOneLocatedDiagnostic) {
  for (const auto& [text, place, words] : kCases) {
    const std::vector<std::string> faults = faults_in(text);
    EXPECT_EQ(faults.size(), 1) << text << join(faults, "\n");
    if (faults.empty()) continue;
    EXPECT_TRUE(faults[0].starts_with(std::string(place) + " ")) << faults[0];
    EXPECT_NE(faults[0].find(words), std::string::npos) << faults[0];
  }
}

TEST(SyntaxFaults, TheRestOfTheFileIsStillRead) {
  const SourceFile file("test.py", "def f(x)\n  a = tl.\n  b =\n  c = g(1,\n  return a\nz = 1\n");
  const Module module = parse_module(file);
  EXPECT_EQ(module.diagnostics.size(), 4);
  ASSERT_EQ(module.body.size(), 2);
  const Block body = module.body[0]->as<FunctionDef>().body;
  ASSERT_EQ(body.size(), 5);
  EXPECT_TRUE(body[0]->is<ErrorStmt>());
  EXPECT_TRUE(body[1]->as<Assign>().value->is<ErrorExpr>());
  EXPECT_TRUE(body[4]->is<Return>());
}

TEST(SyntaxFaults, DepthIsBounded) {
  constexpr int kCount = 20000;
  std::string blocks;
  for (int i = 0; i < 500; ++i) blocks += std::string(i, ' ') + "if x:\n";
  for (const std::string& text :
       {repeat("(", kCount), repeat("-", kCount) + "1", repeat("not ", kCount) + "1",
        "1" + repeat(" + 1", kCount), "2" + repeat(" ** 2", kCount), "a" + repeat(".b()", kCount),
        repeat("lambda: ", kCount) + "1", repeat("1 if x else ", kCount) + "1",
        repeat("f'{", kCount), "f'" + repeat("{a:", kCount), blocks,
        "[0 " + repeat("for a in b ", kCount) + "]", "with a" + repeat(", a", kCount) + ": pass"}) {
    EXPECT_FALSE(faults_in(text).empty()) << text.substr(0, 30);
  }
  EXPECT_TRUE(faults_in("if a: pass\n" + repeat("elif a: pass\n", kCount)).empty());
  EXPECT_TRUE(faults_in("a" + repeat(" or a", kCount)).empty());
}

TEST(SyntaxFaults, MangledTextGivesDiagnosticsWithinTheFile) {
  const std::string sample = R"(@jit
def f(a, *, b: int = 0x1f) -> None:
    with (g(a) as h, i):
        x = [f"{k!r:>{b}}" for k in {1: 2.5} if k]
    match a, b:
        case [P(x, y=1), *_] | {"k": -1}:
            return lambda: (yield)
    try: import a.b as c
    except E as e: del x[1:], y
class C(B): '''doc'''
)";
  ASSERT_TRUE(faults_in(sample).empty());
  std::mt19937 random(1);
  for (int round = 0; round < 3000; ++round) {
    std::string text = sample;
    for (int edit = 0; edit <= round % 4; ++edit) {
      text.replace(random() % text.size(), random() % 6,
                   sample.substr(random() % sample.size(), random() % 4));
    }
    if (round % 3 == 0) text.resize(random() % text.size());
    const SourceFile file("test.py", text);
    for (const Diagnostic& fault : parse_module(file).diagnostics) {
      const Span span = fault.path.at(0).span;
      ASSERT_TRUE(span.begin <= span.end && span.end <= text.size()) << text;
    }
  }
}

}  // namespace
}  // namespace kp::syntax
