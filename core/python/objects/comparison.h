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

/// Applies one of `Eq` to `Ge` to C++ values.
template <typename T>
[[gnu::always_inline]] inline bool holds(CompareOperator op, const T& left, const T& right) {
  switch (op) {
    case CompareOperator::Eq: return left == right;
    case CompareOperator::Ne: return left != right;
    case CompareOperator::Lt: return left < right;
    case CompareOperator::Le: return left <= right;
    case CompareOperator::Gt: return left > right;
    default: return left >= right;
  }
}

}  // namespace kp::py
