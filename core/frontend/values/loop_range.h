#pragma once

#include "python/object.h"

namespace kp::frontend {

/// What a `for` in a kernel runs over: `tl.range`, which `range` means there too, or
/// `tl.static_range`.
class LoopRange final : public py::Object {
 public:
  static py::Type py_type, static_type;
  static constexpr bool kIsLeaf = true;

  /// Takes the arguments of Python's `range`, with None for those left out.
  LoopRange(py::Type& type, const py::Value& first, const py::Value& second, const py::Value& step);

  bool is_unrolled() const { return &type() == &static_type; }

  /// Each is an integer or an integer scalar; when unrolled, an integer.
  py::Value start, end, step;
  int num_stages = 0;
};

}  // namespace kp::frontend
