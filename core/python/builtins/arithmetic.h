#pragma once

#include "python/numbers.h"
#include "python/operations.h"

/// Python's operators by name, for algorithms on numbers of any size.
namespace kp::py {

inline Value add(const Value& a, const Value& b) { return binary_op(BinaryOperator::Add, a, b); }
inline Value subtract(const Value& a, const Value& b) {
  return binary_op(BinaryOperator::Sub, a, b);
}
inline Value multiply(const Value& a, const Value& b) {
  return binary_op(BinaryOperator::Mul, a, b);
}
inline Value floor_divide(const Value& a, const Value& b) {
  return binary_op(BinaryOperator::FloorDiv, a, b);
}
inline Value modulo(const Value& a, const Value& b) { return binary_op(BinaryOperator::Mod, a, b); }
inline Value power(const Value& a, const Value& b) { return binary_op(BinaryOperator::Pow, a, b); }
inline Value shift_left(const Value& a, const Value& b) {
  return binary_op(BinaryOperator::LShift, a, b);
}
inline Value shift_right(const Value& a, const Value& b) {
  return binary_op(BinaryOperator::RShift, a, b);
}
inline Value negate(const Value& a) { return unary_op(UnaryOperator::Minus, a); }

/// The absolute value of an integer, as an exact `int`.
inline Value magnitude(const Value& integer) {
  return integer_sign(integer) < 0 ? negate(to_index(integer)) : to_index(integer);
}

/// The multiple of a positive integer that is nearest to `integer`; a tie goes to the even one.
Value round_to_multiple(const Value& integer, const Value& unit);

/// `pow(base, exponent, modulus)` for integers.
Value modular_power(Value base, Value exponent, const Value& modulus);

/// Adds floats while it keeps track of what rounding has lost (Neumaier's method).
class CompensatedSum {
 public:
  void add(double term);
  void add_plainly(double term) { sum_ += term; }
  double total() const;

 private:
  double sum_ = 0;
  double lost_ = 0;
};

}  // namespace kp::py
