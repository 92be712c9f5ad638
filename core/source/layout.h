#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "source/problem.h"
#include "syntax/parser.h"

namespace kp::source {

/// A `%%writefile` cell that the script imports.
struct WrittenModule {
  /// Empty for a version that comes too late for the import.
  std::string name;
  Span body;
};

/// Which parts of a text are Python, as it may hold Markdown, prompts, notebook commands or a
/// common indent. The text itself stays as it is, so every place is one that its writer sees.
struct Layout {
  /// What the lexer reads; see syntax/masked.h.
  std::string code;
  /// Prose, output, prompts and commands. Margins are left out.
  std::vector<Span> ignored;
  /// An error among them keeps the script from running.
  std::vector<Problem> problems;
  std::vector<WrittenModule> modules;
};

/// A text that is valid Python is always all code.
Layout find_layout(const SourceFile& file);

/// Parses the Python of a user's file. The layout's errors are among the diagnostics.
syntax::Module parse_script(const SourceFile& file);

}  // namespace kp::source
