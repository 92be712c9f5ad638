#include "simd/scalar.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "simd/element.h"
#include "support/number_formats.h"

namespace kp::simd::scalar {
namespace {

Bits sign_bit(ScalarType type) { return Bits{1} << (bit_width(type) - 1); }

bool is_negative(ScalarType type, Bits a) {
  return is_signed_integer(type) && (a & sign_bit(type)) != 0;
}

Bits magnitude(ScalarType type, Bits a) { return is_negative(type, a) ? wrap_bits(-a, type) : a; }

/// Flipping the sign bit puts signed integers in the order of unsigned ones.
Bits order_key(ScalarType type, Bits a) { return is_signed_integer(type) ? a ^ sign_bit(type) : a; }

/// Rounds the result of float arithmetic, which is done in fp32 for all types but fp64.
Bits rounded_result(ScalarType type, double value) {
  return from_double(type, type == ScalarType::F64 ? value : static_cast<float>(value));
}

Bits change_float_sign(UnaryOp op, ScalarType type, Bits a) {
  const Bits positive = a & ~sign_bit(type);
  const bool has_minus_zero =
      !is_fp8(type) || float_format(type).specials != FloatFormat::Specials::MinusZeroIsNan;
  if (positive == 0 && !has_minus_zero) return a;
  return op == UnaryOp::Abs ? positive : a ^ sign_bit(type);
}

double float_function(UnaryOp op, double x) {
  switch (op) {
    case UnaryOp::Floor: return std::floor(x);
    case UnaryOp::Ceil: return std::ceil(x);
    case UnaryOp::Trunc: return std::trunc(x);
    case UnaryOp::RoundEven: return std::nearbyint(x);
    case UnaryOp::Sqrt: return std::sqrt(x);
    case UnaryOp::Rsqrt: return 1 / std::sqrt(x);
    case UnaryOp::Exp: return std::exp(x);
    case UnaryOp::Exp2: return std::exp2(x);
    case UnaryOp::Log: return std::log(x);
    case UnaryOp::Log2: return std::log2(x);
    case UnaryOp::Sin: return std::sin(x);
    case UnaryOp::Cos: return std::cos(x);
    case UnaryOp::Tanh: return std::tanh(x);
    case UnaryOp::Erf: return std::erf(x);
    case UnaryOp::Sigmoid: return x < 0 ? std::exp(x) / (1 + std::exp(x)) : 1 / (1 + std::exp(-x));
    // Only the sign or the bits change, so these never come here.
    case UnaryOp::Abs:
    case UnaryOp::Neg:
    case UnaryOp::Not: break;
  }
  return x;
}

/// fp64 is so much wider than fp32 that rounding these results twice does no harm.
double float_arithmetic(BinaryOp op, double a, double b) {
  switch (op) {
    case BinaryOp::Add: return a + b;
    case BinaryOp::Sub: return a - b;
    case BinaryOp::Mul: return a * b;
    case BinaryOp::Div: return a / b;
    case BinaryOp::Rem: return std::fmod(a, b);
    // These choose an operand or take integers, so they never come here.
    case BinaryOp::Min:
    case BinaryOp::Max:
    case BinaryOp::MinPropagateNan:
    case BinaryOp::MaxPropagateNan:
    case BinaryOp::And:
    case BinaryOp::Or:
    case BinaryOp::Xor:
    case BinaryOp::Shl:
    case BinaryOp::Shr:
    case BinaryOp::MulHigh: break;
  }
  return a;
}

Bits float_binary(BinaryOp op, ScalarType type, Bits a, Bits b) {
  const double x = to_double(type, a);
  const double y = to_double(type, b);
  switch (op) {
    case BinaryOp::Min: return x < y || std::isnan(y) ? a : b;
    case BinaryOp::Max: return x > y || std::isnan(y) ? a : b;
    case BinaryOp::MinPropagateNan: return x < y || std::isnan(x) ? a : b;
    case BinaryOp::MaxPropagateNan: return x > y || std::isnan(x) ? a : b;
    default: return rounded_result(type, float_arithmetic(op, x, y));
  }
}

Bits divide(ScalarType type, Bits a, Bits b) {
  if (b == 0) return ~Bits{0};
  const Bits quotient = magnitude(type, a) / magnitude(type, b);
  return is_negative(type, a) == is_negative(type, b) ? quotient : -quotient;
}

Bits shift_right(ScalarType type, Bits a, Bits count) {
  if (is_signed_integer(type)) return integer_value(a, type) >> std::min<Bits>(count, 63);
  return count < 64 ? a >> count : 0;
}

Bits multiply_high(int width, Bits a, Bits b) {
  if (width <= 32) return (a * b) >> width;
  constexpr Bits kLow = 0xFFFFFFFF;
  const Bits first = (a >> 32) * (b & kLow) + (((a & kLow) * (b & kLow)) >> 32);
  const Bits second = (a & kLow) * (b >> 32) + (first & kLow);
  return (a >> 32) * (b >> 32) + (first >> 32) + (second >> 32);
}

Bits integer_binary(BinaryOp op, ScalarType type, Bits a, Bits b) {
  switch (op) {
    case BinaryOp::Add: return a + b;
    case BinaryOp::Sub: return a - b;
    case BinaryOp::Mul: return a * b;
    case BinaryOp::Div: return divide(type, a, b);
    case BinaryOp::Rem: return a - divide(type, a, b) * b;
    case BinaryOp::Min:
    case BinaryOp::MinPropagateNan: return order_key(type, a) < order_key(type, b) ? a : b;
    case BinaryOp::Max:
    case BinaryOp::MaxPropagateNan: return order_key(type, a) > order_key(type, b) ? a : b;
    case BinaryOp::And: return a & b;
    case BinaryOp::Or: return a | b;
    case BinaryOp::Xor: return a ^ b;
    case BinaryOp::Shl: return b < 64 ? a << b : 0;
    case BinaryOp::Shr: return shift_right(type, a, b);
    case BinaryOp::MulHigh: break;
  }
  return multiply_high(bit_width(type), a, b);
}

template <typename T>
bool holds(CompareOp op, T a, T b) {
  switch (op) {
    case CompareOp::Eq: return a == b;
    case CompareOp::Ne: return a != b;
    case CompareOp::Lt: return a < b;
    case CompareOp::Le: return a <= b;
    case CompareOp::Gt: return a > b;
    case CompareOp::Ge: break;
  }
  return a >= b;
}

/// a + b, with the last bit set if it is inexact. Narrowing that rounds as the exact sum would.
double add_rounding_to_odd(double a, double b) {
  const double sum = a + b;
  const double from_b = sum - a;
  const double error = (a - (sum - from_b)) + (b - from_b);
  if (error == 0 || !std::isfinite(sum)) return sum;
  const bool overshot = std::signbit(error) != std::signbit(sum);
  return from_bits<double>((to_bits(sum) - overshot) | 1);
}

Bits float_to_integer(ScalarType to, double value) {
  if (std::isnan(value)) return 0;
  const Bits highest = is_signed_integer(to) ? sign_bit(to) - 1 : wrap_bits(~Bits{0}, to);
  if (value >= static_cast<double>(highest)) return highest;
  if (value >= 0) return static_cast<Bits>(value);
  if (!is_signed_integer(to)) return 0;
  const double lowest = -static_cast<double>(sign_bit(to));
  return wrap_bits(static_cast<int64_t>(std::max(value, lowest)), to);
}

/// The integer as a double, with bits that do not fit gathered in the last one that does.
double integer_rounded_to_odd(ScalarType type, Bits a) {
  const Bits whole = magnitude(type, a);
  const int excess = std::max(static_cast<int>(std::bit_width(whole)) - 53, 0);
  const Bits kept = whole >> excess << excess;
  const auto value = static_cast<double>(kept == whole ? whole : kept | Bits{1} << excess);
  return is_negative(type, a) ? -value : value;
}

}  // namespace

Bits unary(UnaryOp op, ScalarType type, Bits a) {
  if (op == UnaryOp::Not) return wrap_bits(~a, type);
  if (is_integer(type)) return op == UnaryOp::Abs ? magnitude(type, a) : wrap_bits(-a, type);
  if (op == UnaryOp::Abs || op == UnaryOp::Neg) return change_float_sign(op, type, a);
  return rounded_result(type, float_function(op, to_double(type, a)));
}

Bits binary(BinaryOp op, ScalarType type, Bits a, Bits b) {
  if (is_float(type)) return float_binary(op, type, a, b);
  return wrap_bits(integer_binary(op, type, a, b), type);
}

bool compare(CompareOp op, ScalarType type, Bits a, Bits b) {
  if (is_float(type)) return holds(op, to_double(type, a), to_double(type, b));
  return holds(op, order_key(type, a), order_key(type, b));
}

Bits fma(ScalarType type, Bits a, Bits b, Bits c) {
  if (is_integer(type)) return wrap_bits(a * b + c, type);
  const double x = to_double(type, a);
  const double y = to_double(type, b);
  const double z = to_double(type, c);
  if (type == ScalarType::F64) return to_bits(std::fma(x, y, z));
  return from_double(type, add_rounding_to_odd(x * y, z));
}

Bits convert(ScalarType from, ScalarType to, Bits a, Rounding rounding) {
  if (from == to) return a;
  if (is_integer(from)) {
    if (to == ScalarType::Bool) return a != 0;
    if (is_integer(to)) return wrap_bits(integer_value(a, from), to);
    return from_double(
        to, to == ScalarType::F64 ? to_double(from, a) : integer_rounded_to_odd(from, a));
  }
  const double value = to_double(from, a);
  if (rounding == Rounding::TowardZero && is_float(to) && to != ScalarType::F64) {
    return encode_float(float_format(to), value, rounding);
  }
  return from_double(to, value);
}

double to_double(ScalarType type, Bits a) {
  if (type == ScalarType::F64) return from_bits<double>(a);
  if (type == ScalarType::F32) return from_bits<float>(a);
  if (is_float(type)) return decode_float(float_format(type), a);
  return is_signed_integer(type) ? static_cast<double>(integer_value(a, type))
                                 : static_cast<double>(a);
}

Bits from_double(ScalarType type, double value) {
  if (type == ScalarType::F64) return to_bits(value);
  if (type == ScalarType::F32) return to_bits(static_cast<float>(value));
  if (is_float(type)) return encode_float(float_format(type), value);
  return type == ScalarType::Bool ? value != 0 : float_to_integer(type, value);
}

}  // namespace kp::simd::scalar
