#include "python/objects/arithmetic.h"

#include <cmath>

#include "python/numbers.h"
#include "python/objects/big_int.h"
#include "python/objects/comparison.h"

namespace kp::py {
namespace {

using enum BinaryOperator;

/// Doubles hold every integer up to this.
constexpr int64_t kLargestExact = int64_t{1} << 53;

bool is_small(const Value& value) { return value.is_small_int() || value.is_bool(); }
bool is_plain_number(const Value& value) {
  return value.is_float() || is_small(value) || is_big_int(value);
}
bool is_exact_as_double(int64_t value) { return value >= -kLargestExact && value <= kLargestExact; }

double to_double(const Value& number) {
  if (number.is_float()) return number.float_value();
  return is_small(number) ? static_cast<double>(number.int_value()) : big_to_double(number);
}

double float_modulo(double left, double right) {
  if (right == 0) throw Error("ZeroDivisionError", "float modulo by zero");
  const double rest = std::fmod(left, right);
  if (rest == 0) return std::copysign(0.0, right);
  return (rest < 0) != (right < 0) ? rest + right : rest;
}

double float_floor_divide(double left, double right) {
  if (right == 0) throw Error("ZeroDivisionError", "float floor division by zero");
  const double rest = std::fmod(left, right);
  const double quotient = (left - rest) / right - (rest != 0 && (rest < 0) != (right < 0) ? 1 : 0);
  if (quotient == 0) return std::copysign(0.0, left / right);
  // The quotient is whole but for the rounding of the division.
  const double below = std::floor(quotient);
  return quotient - below > 0.5 ? below + 1 : below;
}

double float_power(double base, double exponent) {
  const bool finite = std::isfinite(base) && std::isfinite(exponent);
  if (finite && base == 0 && exponent < 0) {
    throw Error("ZeroDivisionError", "0.0 cannot be raised to a negative power");
  }
  if (finite && base < 0 && exponent != std::floor(exponent)) {
    throw unsupported("a complex number, which a fractional power of a negative number gives,");
  }
  const double result = std::pow(base, exponent);
  if (finite && std::isinf(result)) {
    throw Error("OverflowError", "(34, 'Numerical result out of range')");
  }
  return result;
}

Value float_binary(BinaryOperator op, double left, double right) {
  if (double result = 0; try_float_binary(op, left, right, result)) return result;
  switch (op) {
    case TrueDiv: throw Error("ZeroDivisionError", "float division by zero");
    case FloorDiv: return float_floor_divide(left, right);
    case Mod: return float_modulo(left, right);
    case Pow: return float_power(left, right);
    default: return {};
  }
}

Value small_power(int64_t base, int64_t exponent) {
  int64_t result = 1;
  for (; exponent > 0; exponent >>= 1) {
    if ((exponent & 1) != 0 && __builtin_mul_overflow(result, base, &result)) return {};
    if (exponent > 1 && __builtin_mul_overflow(base, base, &base)) return {};
  }
  return result;
}

/// Empty if the work needs more than 64 bits.
Value small_binary(BinaryOperator op, int64_t left, int64_t right) {
  if (int64_t result = 0; try_small_binary(op, left, right, result)) return result;
  if (op == TrueDiv && is_exact_as_double(left) && is_exact_as_double(right)) {
    return static_cast<double>(left) / static_cast<double>(right);
  }
  return op == Pow ? small_power(left, right) : Value();
}

void check_right_operand(BinaryOperator op, int sign) {
  if (sign < 0 && (op == LShift || op == RShift)) throw Error("ValueError", "negative shift count");
  if (sign != 0) return;
  if (op == TrueDiv) throw Error("ZeroDivisionError", "division by zero");
  if (op == FloorDiv) throw Error("ZeroDivisionError", "integer division or modulo by zero");
  if (op == Mod) throw Error("ZeroDivisionError", "integer modulo by zero");
}

Value integer_binary(BinaryOperator op, const Value& left, const Value& right) {
  const int sign = integer_sign(right);
  check_right_operand(op, sign);
  if (op == Pow && sign < 0) return float_power(to_double(left), to_double(right));
  if (is_small(left) && is_small(right)) {
    if (Value result = small_binary(op, left.int_value(), right.int_value())) {
      return op >= And && left.is_bool() && right.is_bool() ? result.int_value() != 0 : result;
    }
  }
  return big_binary(op, left, right);
}

/// Exact, even where the integer has no double.
bool compare_with_float(CompareOperator op, const Value& left, const Value& right) {
  const Value& other = left.is_float() ? right : left;
  const double real = (left.is_float() ? left : right).float_value();
  if (other.is_float() || (is_small(other) && is_exact_as_double(other.int_value()))) {
    return holds(op, to_double(left), to_double(right));
  }
  // Any fraction is too small to matter beside an integer this large.
  const double order = std::isfinite(real) ? big_order(integer_from_double(real), other) : real;
  return left.is_float() ? holds(op, order, 0.0) : holds(op, 0.0, order);
}

int64_t signed_hash(uint64_t residue, bool is_negative) {
  const int64_t hash = is_negative ? -static_cast<int64_t>(residue) : static_cast<int64_t>(residue);
  return hash == -1 ? -2 : hash;
}

int64_t float_hash(double number) {
  if (std::isnan(number)) return 0;
  if (std::isinf(number)) return number > 0 ? 314159 : -314159;
  int exponent = 0;
  const auto digits =
      static_cast<uint64_t>(std::ldexp(std::frexp(std::abs(number), &exponent), 53));
  // Modulo 2^61 - 1, multiplying by a power of two is a rotation.
  const int64_t turn = floor_modulo(exponent - 53, kHashBits);
  return signed_hash(((digits << turn) & kHashModulus) | digits >> (kHashBits - turn), number < 0);
}

}  // namespace

Value number_binary(BinaryOperator op, const Value& left, const Value& right) {
  if (op == MatMul || !is_plain_number(left) || !is_plain_number(right)) return {};
  if (!left.is_float() && !right.is_float()) return integer_binary(op, left, right);
  return float_binary(op, to_double(left), to_double(right));
}

Value number_unary(UnaryOperator op, const Value& operand) {
  if (operand.is_float()) {
    if (op == UnaryOperator::Invert) return {};
    return op == UnaryOperator::Minus ? -operand.float_value() : operand.float_value();
  }
  if (op == UnaryOperator::Plus) return number_binary(Add, 0, operand);
  return number_binary(Sub, op == UnaryOperator::Invert ? -1 : 0, operand);
}

Value number_compare(CompareOperator op, const Value& left, const Value& right) {
  if (!is_plain_number(left) || !is_plain_number(right)) return {};
  if (left.is_float() || right.is_float()) return compare_with_float(op, left, right);
  if (is_small(left) && is_small(right)) return holds(op, left.int_value(), right.int_value());
  return holds(op, big_order(left, right), 0);
}

int64_t number_hash(const Value& number) {
  if (number.is_float()) return float_hash(number.float_value());
  if (!is_small(number)) return signed_hash(big_residue(number), integer_sign(number) < 0);
  const int64_t value = number.int_value();
  const uint64_t magnitude = value < 0 ? 0 - static_cast<uint64_t>(value) : value;
  return signed_hash(magnitude % kHashModulus, value < 0);
}

}  // namespace kp::py
