#pragma once

#include "python/containers.h"

namespace kp::py {

/// Walks a collection by position. Each kind of collection supplies the step.
class Cursor final : public Object {
 public:
  static Type py_type;
  /// Gives the item at `position` and moves on, or gives an empty value at the end.
  using Step = Value (*)(Cursor& cursor);

  Cursor(Value source, Step step, size_t initial_size = 0)
      : Object(py_type), source(std::move(source)), initial_size(initial_size), step_(step) {}

  Value next() override {
    if (!source) return {};
    Value item = step_(*this);
    if (!item) source = {};
    return item;
  }
  void visit_references(Visitor& visit) override { visit(source); }

  template <typename T>
  T& source_as() const {
    return *static_cast<T*>(source.object());
  }

  Value source;  ///< Empty once the end has been reached.
  size_t position = 0;
  size_t initial_size;

 private:
  Step step_;
};

class RangeIterator final : public Object {
 public:
  static Type py_type;
  static constexpr bool kIsLeaf = true;

  RangeIterator(int64_t start, int64_t step, uint64_t count)
      : Object(py_type), upcoming_(start), step_(step), remaining_(count) {}

  Value next() override {
    if (remaining_ == 0) return {};
    --remaining_;
    return static_cast<int64_t>(std::exchange(upcoming_, upcoming_ + step_));
  }

 private:
  // Unsigned, since the step past the last item may overflow.
  uint64_t upcoming_, step_, remaining_;
};

/// Reads `sequence[0]`, `sequence[1]` and so on, until an IndexError.
Value iterate_by_index(Value sequence);

}  // namespace kp::py
