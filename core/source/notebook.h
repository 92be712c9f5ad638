#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/diagnostic.h"

namespace kp::source {

inline constexpr size_t kMostCells = 10'000;
/// Before the number of a code cell, in `Notebook::script`.
inline constexpr std::string_view kCodeCellMark = "# %% cell ";

/// A Jupyter notebook without its outputs.
struct Notebook {
  struct CodeCell {
    /// From 1, among cells of all kinds.
    size_t number;
    /// Its place in `script`.
    uint32_t begin;
    uint32_t end;
  };

  /// All its cells as one script, each after a `# %%` line, with those of text as comments.
  std::string script;
  std::vector<CodeCell> cells;
};

/// Told by its content too, since it may have been piped or pasted.
bool is_notebook(const SourceFile& file);
/// Throws a located error if it is damaged or too large.
Notebook read_notebook(const SourceFile& file);

/// Whether it is a `# %%` line, as editors and Jupytext write them.
inline bool starts_cell(std::string_view line) {
  return line.starts_with("# %%") || line.starts_with("#%%");
}

}  // namespace kp::source
