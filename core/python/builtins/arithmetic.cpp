#include "python/builtins/arithmetic.h"

#include <cmath>

#include "support/interrupt.h"

namespace kp::py {
namespace {

bool is_odd(const Value& integer) { return (low_bits(integer) & 1) != 0; }

Value modular_inverse(Value number, Value modulus) {
  Value coefficient = 1;
  Value next_coefficient = 0;
  while (integer_sign(modulus) != 0) {
    throw_if_interrupted();
    const Value quotient = floor_divide(number, modulus);
    number = std::exchange(modulus, modulo(number, modulus));
    coefficient = std::exchange(next_coefficient,
                                subtract(coefficient, multiply(quotient, next_coefficient)));
  }
  if (!equals(number, 1)) throw error("ValueError", "base is not invertible for the given modulus");
  return coefficient;
}

}  // namespace

Value round_to_multiple(const Value& integer, const Value& unit) {
  const Value quotient = floor_divide(integer, unit);
  const int past_half = integer_sign(subtract(multiply(modulo(integer, unit), 2), unit));
  const bool rounds_up = past_half > 0 || (past_half == 0 && is_odd(quotient));
  return multiply(add(quotient, int{rounds_up}), unit);
}

Value modular_power(Value base, Value exponent, const Value& modulus) {
  if (integer_sign(modulus) == 0) throw error("ValueError", "pow() 3rd argument cannot be 0");
  if (integer_sign(exponent) < 0) {
    base = modular_inverse(base, magnitude(modulus));
    exponent = negate(exponent);
  }
  Value result = modulo(1, modulus);
  for (; integer_sign(exponent) != 0; exponent = shift_right(exponent, 1)) {
    throw_if_interrupted();
    if (is_odd(exponent)) result = modulo(multiply(result, base), modulus);
    base = modulo(multiply(base, base), modulus);
  }
  return result;
}

void CompensatedSum::add(double term) {
  const double sum = sum_ + term;
  lost_ += std::abs(sum_) >= std::abs(term) ? (sum_ - sum) + term : (term - sum) + sum_;
  sum_ = sum;
}

double CompensatedSum::total() const { return std::isfinite(lost_) ? sum_ + lost_ : sum_; }

}  // namespace kp::py
