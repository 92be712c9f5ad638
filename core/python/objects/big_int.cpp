#include "python/objects/big_int.h"

// Boost's errors would name a folder of the machine that built the program.
#define BOOST_DISABLE_CURRENT_LOCATION

#include <algorithm>
#include <bit>
#include <boost/multiprecision/cpp_int.hpp>
#include <cmath>

#include "python/numbers.h"
#include "python/objects/arithmetic.h"
#include "support/interrupt.h"
#include "syntax/unicode.h"

namespace kp::py {
namespace {

using Integer = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                              boost::multiprecision::et_off>;

/// A division of numbers this large takes seconds, and cannot be interrupted.
constexpr int64_t kMostBits = int64_t{1} << 22;
/// CPython's bound on decimal text.
constexpr size_t kMostDigits = 4300;

class BigInt final : public NumberObject {
 public:
  static inline Type& py_type = big_int_type;

  explicit BigInt(Integer value) : NumberObject(big_int_type), value(std::move(value)) {}

  const Integer value;

 private:
  Value plain() override { return this; }
};

Integer widen(const Value& integer) {
  const Value& plain = unboxed(integer);
  return plain.is_object() ? static_cast<BigInt*>(plain.object())->value : plain.int_value();
}

Value narrow(Integer value) {
  if (value >= INT64_MIN && value <= INT64_MAX) return value.convert_to<int64_t>();
  return make<BigInt>(std::move(value));
}

int64_t width(const Integer& value) {
  return value == 0 ? 0 : static_cast<int64_t>(msb(abs(value))) + 1;
}

void check_width(const Integer& bits) {
  if (bits > kMostBits) {
    throw error("MemoryError", "the integer would have more than {} bits", kMostBits);
  }
}

struct Division {
  Integer quotient, remainder;
};

Division floor_division(const Integer& left, const Integer& right) {
  Division result;
  divide_qr(left, right, result.quotient, result.remainder);
  if (result.remainder != 0 && (result.remainder < 0) != (right < 0)) {
    result.quotient -= 1;
    result.remainder += right;
  }
  return result;
}

/// `magnitude * 2^exponent`, rounded once. `is_inexact` says that more bits follow the last.
double scaled_double(const Integer& magnitude, int64_t exponent, bool is_inexact) {
  constexpr int64_t kLowestExponent = -1074;
  const int64_t dropped = std::max({width(magnitude) - 53, kLowestExponent - exponent, int64_t{0}});
  Integer kept = magnitude >> dropped;
  if (dropped > 0 && bit_test(magnitude, dropped - 1)) {
    const bool above_half = is_inexact || static_cast<int64_t>(lsb(magnitude)) < dropped - 1;
    if (above_half || bit_test(kept, 0)) kept += 1;
  }
  return std::ldexp(static_cast<double>(kept.convert_to<int64_t>()),
                    static_cast<int>(exponent + dropped));
}

double true_division(const Integer& left, const Integer& right) {
  const int64_t shift = std::max<int64_t>(0, width(right) - width(left) + 56);
  const Division division = floor_division(abs(left) << shift, abs(right));
  const double result = scaled_double(division.quotient, -shift, division.remainder != 0);
  if (std::isinf(result)) {
    throw Error("OverflowError", "integer division result too large for a float");
  }
  return (left < 0) != (right < 0) ? -result : result;
}

Integer power(const Integer& base, const Integer& exponent) {
  if (exponent == 0) return 1;
  if (width(base) <= 1) return bit_test(exponent, 0) ? base : abs(base);
  check_width((width(base) - 1) * exponent);
  return pow(base, exponent.convert_to<unsigned>());
}

Integer shift_left(const Integer& value, const Integer& count) {
  if (value == 0) return 0;
  check_width(width(value) + count);
  return (abs(value) << count.convert_to<int64_t>()) * value.sign();
}

Integer shift_right(const Integer& value, const Integer& count) {
  const int64_t bits = count > width(value) ? width(value) : count.convert_to<int64_t>();
  return value < 0 ? -((-value - 1) >> bits) - 1 : value >> bits;
}

/// 0 unless the base is a power of two, whose digits convert in linear time.
int bits_per_digit(unsigned base) { return std::has_single_bit(base) ? std::countr_zero(base) : 0; }

void check_digit_count(size_t count, int base) {
  if (count > kMostDigits && bits_per_digit(base) == 0) {
    throw error("ValueError", "Exceeds the limit ({} digits) for integer string conversion",
                kMostDigits);
  }
}

void append_digits_reversed(std::string& text, uint64_t value, int base, int least) {
  for (int i = 0; i < least || value != 0; ++i, value /= base) {
    text += "0123456789abcdefghijklmnopqrstuvwxyz"[value % base];
  }
}

void append_digits_reversed(std::string& text, Integer rest, int base) {
  if (const int bits = bits_per_digit(base)) {
    std::vector<uint8_t> digits;
    export_bits(rest, std::back_inserter(digits), bits, /*msv_first=*/false);
    for (const uint8_t digit : digits) append_digits_reversed(text, uint64_t{digit}, base, 1);
    return;
  }
  constexpr int kDigitsAtOnce = 12;
  const Integer chunk = pow(Integer(base), kDigitsAtOnce);
  while (rest != 0) {
    throw_if_interrupted();
    Division division = floor_division(rest, chunk);
    rest = std::move(division.quotient);
    append_digits_reversed(text, division.remainder.convert_to<uint64_t>(), base,
                           rest == 0 ? 1 : kDigitsAtOnce);
    check_digit_count(text.size(), base);
  }
}

}  // namespace

Type big_int_type = Type::native<BigInt>("int", nullptr, {.base = &int_type});

Value big_binary(BinaryOperator op, const Value& left_value, const Value& right_value) {
  throw_if_interrupted();
  const Integer left = widen(left_value);
  const Integer right = widen(right_value);
  switch (op) {
    case BinaryOperator::Add: return narrow(left + right);
    case BinaryOperator::Sub: return narrow(left - right);
    case BinaryOperator::Mul: check_width(width(left) + width(right)); return narrow(left * right);
    case BinaryOperator::TrueDiv: return true_division(left, right);
    case BinaryOperator::FloorDiv: return narrow(floor_division(left, right).quotient);
    case BinaryOperator::Mod: return narrow(floor_division(left, right).remainder);
    case BinaryOperator::Pow: return narrow(power(left, right));
    case BinaryOperator::LShift: return narrow(shift_left(left, right));
    case BinaryOperator::RShift: return narrow(shift_right(left, right));
    case BinaryOperator::And: return narrow(left & right);
    case BinaryOperator::Or: return narrow(left | right);
    default: return narrow(left ^ right);
  }
}

int big_order(const Value& left, const Value& right) { return widen(left).compare(widen(right)); }

double big_to_double(const Value& integer) {
  const Integer value = widen(integer);
  const double magnitude = scaled_double(abs(value), 0, false);
  if (std::isinf(magnitude)) throw Error("OverflowError", "int too large to convert to float");
  return value < 0 ? -magnitude : magnitude;
}

uint64_t big_residue(const Value& integer) {
  return (abs(widen(integer)) % kHashModulus).convert_to<uint64_t>();
}

Value parse_integer(std::string_view digits, int base) {
  check_digit_count(digits.size(), base);
  check_width(Integer(digits.size()) * bits_per_digit(base));
  Integer value;
  if (const int bits = bits_per_digit(base); bits != 0 && !digits.empty()) {
    std::vector<uint8_t> values;
    for (const char digit : digits) values.push_back(unicode::digit_value(digit));
    import_bits(value, values.begin(), values.end(), bits);
    return narrow(std::move(value));
  }
  for (const char digit : digits) {
    value *= base;
    value += unicode::digit_value(digit);
  }
  return narrow(std::move(value));
}

std::string integer_text(const Value& integer, int base) {
  std::string text;
  const Value& plain = unboxed(integer);
  if (plain.is_object()) {
    append_digits_reversed(text, abs(widen(plain)), base);
  } else {
    const auto bits = static_cast<uint64_t>(plain.int_value());
    append_digits_reversed(text, plain.int_value() < 0 ? 0 - bits : bits, base, 1);
  }
  if (integer_sign(plain) < 0) text += '-';
  std::reverse(text.begin(), text.end());
  return text;
}

Value integer_from_double(double number) {
  if (std::isnan(number)) throw Error("ValueError", "cannot convert float NaN to integer");
  if (std::isinf(number)) throw Error("OverflowError", "cannot convert float infinity to integer");
  if (std::abs(number) < 0x1p63) return static_cast<int64_t>(number);
  int exponent = 0;
  const auto digits = static_cast<int64_t>(std::ldexp(std::frexp(number, &exponent), 53));
  return narrow(shift_left(digits, exponent - 53));
}

int integer_sign(const Value& integer) {
  const Value& plain = unboxed(integer);
  if (plain.is_object()) return static_cast<BigInt*>(plain.object())->value.sign();
  return (plain.int_value() > 0) - (plain.int_value() < 0);
}

int64_t bit_length(const Value& integer) { return width(widen(integer)); }

uint64_t low_bits(const Value& integer) {
  if (!integer.is_object()) return static_cast<uint64_t>(integer.int_value());
  const Integer value = widen(integer);
  const auto low = (abs(value) & UINT64_MAX).convert_to<uint64_t>();
  return value < 0 ? 0 - low : low;
}

}  // namespace kp::py
