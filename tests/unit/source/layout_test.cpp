#include "source/layout.h"

#include <gtest/gtest.h>

#include "source/lines.h"
#include "syntax/masked.h"

namespace kp::source {
namespace {

/// The lines of Python that are left, then `LINE:COLUMN` and the severity of each problem.
std::string read(const std::string& text) {
  const SourceFile file("a.py", text);
  const Layout layout = find_layout(file);
  std::string result;
  for (const std::string_view masked : split_lines(layout.code)) {
    std::string line(masked);
    std::erase(line, syntax::kMasked);
    if (line.ends_with(syntax::kMaskedStatement)) line.replace(line.size() - 1, 1, "pass");
    if (!unindented(line).empty()) result += line + "\n";
  }
  for (const Problem& problem : layout.problems) {
    constexpr const char* kSeverities[] = {"error", "warning", "note"};
    const LineColumn at = file.position(problem.span().begin);
    result += kp::format("[{}:{} {}]", at.line, at.column,
                         kSeverities[static_cast<int>(problem.diagnostic.severity)]);
  }
  return result;
}

void expect_reads(std::initializer_list<std::pair<const char*, const char*>> cases) {
  for (const auto& [text, python] : cases) {
    EXPECT_EQ(read(text), python) << text;
    std::string with_crlf;
    for (const std::string_view line : split_lines(text)) with_crlf.append(line).append("\r\n");
    EXPECT_EQ(read("\xEF\xBB\xBF" + with_crlf), python) << text;
  }
}

TEST(Layout, ValidPythonIsNeverReadAnotherWay) {
  for (const char* text :
       {"'''\n```python\nx = 1\n```\n>>> f()\n!ls\n'''\n", "x = (a\n%b\n!= c)\n", "x = a \\\n%b\n",
        "~~~python\n", "x = (f'{d[')']}'\n%b)\n", "def f():\n    a\n# %% cell 2\n    b\n"}) {
    EXPECT_EQ(read(text), text);
  }
}

TEST(Layout, AHalfTypedScriptKeepsItsDocstringsAndContinuations) {
  const char* text = "'''\n```python\nx = 1\n```\n>>> f()\n'''\ny = (a\n%b)\nz = \n";
  EXPECT_EQ(read(text), text);
}

TEST(Layout, ACommonIndentIsTakenOff) {
  expect_reads(
      {{"    if a:\n        b\n# note\n\n    c = (1,\n2)\n", "if a:\n    b\n# note\nc = (1,\n2)\n"},
       {"\ts = '''a\n\t b\nc'''\n", "s = '''a\n b\nc'''\n"},
       {"# %% cell 1\n  a\n# %% cell 2\nb\n", "# %% cell 1\na\n# %% cell 2\nb\n"},
       // One that not all statements have is left for the parser to refuse.
       {"  a\nb\n", "  a\nb\n"}});
}

TEST(Layout, MarkdownGivesItsPython) {
  expect_reads({
      {"```python\nx = 1\n```", "x = 1\n"},
      {"```\nf()\n```\n", "f()\n"},
      {"~~~ Python title=a\nx = 1\n~~~\n", "x = 1\n"},
      {"Here's how (it's short):\n\n```bash\npip install 'a\n```\n## Code\n```py\nx = 1\n```\n"
       "Output (GPU):\n```\nok\n```\nx is what you think.\n```python\ny = 2\n```\n![a](b)\n",
       "x = 1\ny = 2\n"},
      {"1. First:\n   ```python\n   def f():\n       a\n   ```\n2. Go on:\n```python\n    b\n```\n",
       "def f():\n    a\n    b\n"},
      {"```\npip install a\n```\nThen:\n```\nimport a\n```\n", "import a\n"},
      {"````python\ns = '''\n```\n'''\n````\n", "s = '''\n```\n'''\n"},
      {"for example:\n```py\na\n```\nO(n) time\n```py\nb\n```\nif needed, ask.\n", "a\nb\n"},
      {"Sure, here it is: ```python\nx = 1\n```\n", "x = 1\n"},
      {"1. ```python\n   x = 1\n   ```\n", "x = 1\n"},
      {"```pyhton\nx = 1\n```\n", "x = 1\n"},
      {"Cut off:\n```python\nx = 1\n", "x = 1\n"},
      {"```python\n>>> x = 1\n>>> x\n1\n```\n", "x = 1\nx\n"},
  });
}

TEST(Layout, CodeOutsideFencesIsRunOrWarnedOf) {
  expect_reads({
      {"import a\nb\n```\nThat's all.\n", "import a\nb\n"},
      {"def f():\n    a\n    ```python\n    b\n    ```\nf()\n", "def f():\n    a\n    b\nf()\n"},
      {"```python\nx = 1\n```\nThen call it:\nf(x)\ng(x)\n", "x = 1\n[5:1 warning]"},
      {"```python\nx = 1\n```\nOr:\n```\ny = 2\n```\n", "x = 1\n[6:1 warning]"},
      {"```python\nx = 1\n```\nOr:\n```pyhton\ny = 2\n```\n", "x = 1\n[6:1 warning]"},
      {"Look: ```\nx = 1\n```\n", "[2:1 warning][3:1 error]"},
      {"Look:\n```cpp\nint x;\n```\n", "[2:1 error]"},
  });
}

TEST(Layout, ASessionGivesWhatWasTyped) {
  expect_reads({
      {"Python 3.13.1 (main) on linux\n>>> def f():\n...     return '''a\n... b'''\n...\n>>> f()\n"
       "tensor([[1],\n\n        [2]])\n>>>\n",
       "def f():\n    return '''a\nb'''\nf()\n"},
      {"    >>> x = [1,\n    2]\n", "x = [1,\n    2]\n"},
      {"In [1]: if a:\n   ...:     b\n   ...:\nOut[1]: 3\n\nIn [2]: %time f()\n",
       "if a:\n    b\nf()\n[6:9 note]"},
      {"In [1]:\nx = 1\nIn [ ]:\ny = 2\n", "x = 1\ny = 2\n"},
      {"x = 1\n>>> y = 2\n\nz = 3\n", "x = 1\ny = 2\nz = 3\n"},
      {">>> x = 1\nf(x)\n", "x = 1\n[2:1 warning]"},
  });
}

TEST(Layout, OnlyCommandsThatNoScriptNeedsAreSkippedInSilence) {
  expect_reads({
      {"!pip install -q a \\\n  b\n%pip install c\npip install d\n%matplotlib inline\nf?\nx\n",
       "x\n"},
      {"if a:\n    !python -m pip install b\nelse:\n    %load_ext c\n    d\n",
       "if a:\n    pass\nelse:\n    pass\n    d\n"},
      {"!wget a's\n!pip list && rm b\n%cd c\nx\n", "x\n[1:1 warning][2:1 warning][3:1 warning]"},
      {"%%bash\nls (\n# %%\nx\n", "# %%\nx\n[1:1 warning]"},
      {"%%html\n<b>a</b>\n%%capture\nx\n", "x\n"},
      {"a = !ls\nb = %timeit -o f()\n%run c.py\n%env D=1\n%%cython\n",
       "[1:5 error][2:5 error][3:1 error][4:1 error][5:1 error]"},
  });
}

TEST(Layout, MeasuredCodeRunsOnce) {
  expect_reads({
      {"%%time\nx = 1\n", "x = 1\n[1:1 note]"},
      {"%%timeit -n 3 -r1 a = 1\nf(a)\n", "a = 1\nf(a)\n[1:1 note]"},
      {"for a in b:\n    %timeit -q -n 10 f(a,\n 1)\n", "for a in b:\n    f(a,\n 1)\n[2:5 note]"},
      {"a, b = %time f()\n%timeit -x\n", "a, b = f()\n-x\n[1:8 note][2:1 note]"},
  });
}

TEST(Layout, AWrittenFileRunsInPlaceUnlessItIsImported) {
  expect_reads({{"%%writefile k.py\nx = 1\n", "x = 1\n[1:1 note]"},
                {"%%writefile k.cu\nint x;\n", "[1:1 warning]"},
                {"%%writefile k.py\nx = 1\n# %%\nfrom k import x\n", "# %%\nfrom k import x\n"}});
}

TEST(Layout, ErrorsPointIntoTheTextAsItWasWritten) {
  const SourceFile file("a.py", "Déjà vu:\n```python\n>>> é = 1 1\n>>> %run b\n```\n");
  const syntax::Module module = parse_script(file);
  ASSERT_EQ(module.diagnostics.size(), 2);
  EXPECT_TRUE(render(module.diagnostics[0]).starts_with("a.py:3:11: "))
      << render(module.diagnostics[0]);
  EXPECT_TRUE(render(module.diagnostics[1]).starts_with("a.py:4:5: "));
}

}  // namespace
}  // namespace kp::source
