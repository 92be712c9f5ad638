#pragma once

#include "analysis/lessons.h"

namespace kp::analysis {

/// A value that the compiler gave a variable, at a place that outlasts edits elsewhere.
struct Sighting {
  /// An index into `Definitions::pieces`, and the offset of the name within that piece.
  size_t piece;
  uint32_t offset;
  /// As in "float32[64]", or for a constant "128".
  std::string text;
  bool is_constant;
};

/// All that came of a kernel that compiled without a word. It stands until the kernel's lesson or
/// its recipe changes, so an edit compiles only the kernels that it bears on.
struct LastCompilation {
  KernelLesson lesson;
  std::string recipe;
  std::vector<Sighting> sightings;
  /// The text of each piece.
  std::vector<std::string> pieces;
};

}  // namespace kp::analysis
