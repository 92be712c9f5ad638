#pragma once

#include <string>
#include <vector>

#include "support/diagnostic.h"

namespace kp::source {

struct Edit {
  Span span;
  std::string text;
};

struct Fix {
  std::string title;
  std::vector<Edit> edits;
};

struct Problem {
  Diagnostic diagnostic;
  std::vector<Fix> fixes;
  /// Indices into a list of fixes for the whole file, which many problems share.
  std::vector<size_t> file_fixes;

  Span span() const { return diagnostic.path.front().span; }
};

}  // namespace kp::source
