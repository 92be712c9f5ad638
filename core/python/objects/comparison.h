#pragma once

#include "python/object.h"

/// Small parts of `Object::compare`.
namespace kp::py {

constexpr bool is_equality(CompareOperator op) {
  return op == CompareOperator::Eq || op == CompareOperator::Ne;
}

/// The answer to `==` or `!=`.
constexpr bool answer_equality(CompareOperator op, bool are_equal) {
  return are_equal == (op == CompareOperator::Eq);
}

/// Applies one of `Eq` to `Ge` to C++ values, without branching on it.
template <typename T>
[[gnu::always_inline]] inline bool holds(CompareOperator op, const T& left, const T& right) {
  // A bit for each outcome that satisfies the operator: unordered, less, equal, greater.
  constexpr uint8_t kOutcomes[] = {0b0100, 0b1011, 0b0010, 0b0110, 0b1000, 0b1100};
  const int outcome = int{left < right} + 2 * int{left == right} + 3 * int{left > right};
  return (kOutcomes[static_cast<int>(op)] >> outcome & 1) != 0;
}

}  // namespace kp::py
