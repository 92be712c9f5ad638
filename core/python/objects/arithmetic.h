#pragma once

#include "python/object.h"

/// Operators on plain numbers: bools, ints of any size and floats. They decline anything else.
namespace kp::py {

Value number_binary(BinaryOperator op, const Value& left, const Value& right);
Value number_unary(UnaryOperator op, const Value& operand);
Value number_compare(CompareOperator op, const Value& left, const Value& right);
/// Equal numbers have equal hashes, which are CPython's.
int64_t number_hash(const Value& number);

inline constexpr int kHashBits = 61;
inline constexpr uint64_t kHashModulus = (uint64_t{1} << kHashBits) - 1;

/// Python's `//` and `%`, for a divisor other than 0 and -1.
constexpr int64_t floor_divide(int64_t left, int64_t right) {
  return left / right - (left % right != 0 && (left < 0) != (right < 0) ? 1 : 0);
}
constexpr int64_t floor_modulo(int64_t left, int64_t right) {
  const int64_t rest = left % right;
  return rest != 0 && (rest < 0) != (right < 0) ? rest + right : rest;
}

/// The usual cases of an operator on small ints. False if the result needs more thought.
[[gnu::always_inline]] inline bool try_small_binary(BinaryOperator op, int64_t left, int64_t right,
                                                    int64_t& result) {
  switch (op) {
    case BinaryOperator::Add: return !__builtin_add_overflow(left, right, &result);
    case BinaryOperator::Sub: return !__builtin_sub_overflow(left, right, &result);
    case BinaryOperator::Mul: return !__builtin_mul_overflow(left, right, &result);
    case BinaryOperator::FloorDiv:
    case BinaryOperator::Mod:
      if (right == 0 || right == -1) return false;
      result = op == BinaryOperator::Mod ? floor_modulo(left, right) : floor_divide(left, right);
      return true;
    case BinaryOperator::LShift:
    case BinaryOperator::RShift:
      if (right < 0 || right > 63) return false;
      result = op == BinaryOperator::LShift ? left << right : left >> right;
      return op == BinaryOperator::RShift || result >> right == left;
    case BinaryOperator::And: result = left & right; return true;
    case BinaryOperator::Or: result = left | right; return true;
    case BinaryOperator::Xor: result = left ^ right; return true;
    default: return false;
  }
}

/// The same for floats.
[[gnu::always_inline]] inline bool try_float_binary(BinaryOperator op, double left, double right,
                                                    double& result) {
  switch (op) {
    case BinaryOperator::Add: result = left + right; return true;
    case BinaryOperator::Sub: result = left - right; return true;
    case BinaryOperator::Mul: result = left * right; return true;
    case BinaryOperator::TrueDiv: result = left / right; return right != 0;
    default: return false;
  }
}

}  // namespace kp::py
