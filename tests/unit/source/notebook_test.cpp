#include "source/notebook.h"

#include <gtest/gtest.h>

#include "source/reader.h"

namespace kp::source {
namespace {

constexpr const char* kNotebook = R"({"metadata": {"a": {"source": "no"}}, "cells": [
 {"cell_type": "markdown", "source": ["# Title\n", "\n", "a\rb"]},
 {"source": "%%writefile k.py\nx = 1", "cell_type": "code", "metadata": {"source": "no"}},
 {"cell_type": "code", "outputs": [{"text": ["no\"", NaN, -Infinity]}], "source": ["import k\n", "'\u00e9 NaN'"]}
], "nbformat": 4})";

std::string refusal_of(const std::string& text) {
  const SourceFile file("a.ipynb", text);
  try {
    return editor_text(file);
  } catch (const Error& fault) {
    const std::string rendered = render(fault.diagnostic());
    return rendered.substr(0, rendered.find('\n'));
  }
}

TEST(Notebook, AnEditorGetsOneScript) {
  EXPECT_EQ(editor_text(SourceFile("-", kNotebook)),
            "# %% [markdown] cell 1\n# # Title\n#\n# a\n# b\n\n"
            "# %% cell 2\n%%writefile k.py\nx = 1\n\n# %% cell 3\nimport k\n'é NaN'\n");
}

TEST(Notebook, ARunGetsEachCellUnderItsOwnName) {
  Reader reader;
  const auto cells = reader.parts_of("a.ipynb", kNotebook);
  ASSERT_EQ(cells.size(), 2);
  EXPECT_EQ(cells[0]->text(), "");
  EXPECT_EQ(cells[1]->name(), "a.ipynb:cell 3");
  EXPECT_EQ(cells[1]->text(), "import k\n'é NaN'\n");
  const Reader::ModuleText module = reader.written_module("k").value();
  EXPECT_EQ(module.path, "a.ipynb:cell 2");
  EXPECT_EQ(SourceFile("", module.text).line(2), "x = 1");
}

TEST(Notebook, AnImportGetsTheVersionThatWasWrittenLastBeforeIt) {
  Reader reader;
  reader.parts_of(
      "a.py", "%%writefile k.py\n1\n%%writefile k.py\n2\n# %%\nimport k\n%%writefile k.py\n3\n");
  EXPECT_EQ(reader.written_module("k").value().text, "\n\n\n2");
}

TEST(Notebook, ADamagedOneIsRefusedWithItsPlace) {
  EXPECT_EQ(refusal_of("{\"cells\": [\n {\"a\": 1"),
            "a.ipynb:2:8: SyntaxError: this notebook is cut off");
  EXPECT_EQ(refusal_of("{\"cells\": [\n<<<<<<< HEAD\n"),
            "a.ipynb:2:1: SyntaxError: this notebook is not valid JSON");
  EXPECT_EQ(refusal_of(R"({"worksheets": []})"),
            "a.ipynb:1:1: SyntaxError: this notebook has no list of cells");
  EXPECT_EQ(refusal_of(R"({"cells": [{"source": "a"}]})"),
            "a.ipynb:1:1: SyntaxError: cell 1 of this notebook has no known `cell_type`");
  EXPECT_EQ(refusal_of("<!DOCTYPE html>"),
            "a.ipynb:1:1: SyntaxError: this notebook is not valid JSON");
  EXPECT_EQ(refusal_of(""), "a.ipynb:1:1: SyntaxError: this notebook is cut off");
  std::string many = R"({"cells": [)";
  for (size_t i = 0; i <= kMostCells; ++i) many += R"({"cell_type": "code"},)";
  EXPECT_EQ(refusal_of(many), "a.ipynb:1:1: SyntaxError: this notebook has over 10000 cells");
}

}  // namespace
}  // namespace kp::source
