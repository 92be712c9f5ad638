// The constructors and methods of `int`, `bool` and `float`.

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>

#include "python/builtins/arithmetic.h"
#include "python/builtins/bytes.h"
#include "python/builtins/text.h"
#include "python/library.h"
#include "syntax/unicode.h"

namespace kp::py {
namespace {

using unicode::digit_value;

/// The receiver of a method of `int`, as an exact `int`.
struct Integer {
  Value value;
};

/// The receiver of a method of `float`. Unlike a `double` parameter, it never calls `__float__`.
struct Float {
  double value;
};

}  // namespace

template <>
struct Convert<Integer> {
  static Integer from(const Value& value, ArgumentSite site) {
    if (!is_integer(value)) site.reject("int", value);
    return {to_index(unboxed(value))};
  }
};

template <>
struct Convert<Float> {
  static Float from(const Value& value, ArgumentSite site) {
    if (!unboxed(value).is_float()) site.reject("float", value);
    return {unboxed(value).float_value()};
  }
};

namespace {

/// Nothing if an underscore stands anywhere but between two digits.
std::optional<std::string> without_underscores(std::string_view text, int base) {
  std::string digits;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] != '_') {
      digits += text[i];
    } else if (i == 0 || i + 1 == text.size() || digit_value(text[i - 1]) >= base ||
               digit_value(text[i + 1]) >= base) {
      return std::nullopt;
    }
  }
  return digits;
}

/// Empty if the text is no integer. Base 0 means that a prefix decides.
Value read_integer(std::string_view text, int base) {
  const bool is_negative = text.starts_with('-');
  if (is_negative || text.starts_with('+')) text.remove_prefix(1);
  const int letter = text.size() > 2 && text[0] == '0' ? text[1] | 0x20 : 0;
  const int prefix_base = letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 0;
  if (prefix_base != 0 && (base == 0 || base == prefix_base)) {
    base = prefix_base;
    text.remove_prefix(text[2] == '_' ? 3 : 2);
  } else if (base == 0) {
    base = 10;
    if (text.starts_with('0') && text.find_first_not_of("0_") != std::string_view::npos) return {};
  }
  const std::string digits = without_underscores(text, base).value_or("");
  const auto is_digit = [&](char digit) { return digit_value(digit) < base; };
  if (digits.empty() || !std::all_of(digits.begin(), digits.end(), is_digit)) return {};
  const Value number = parse_integer(digits, base);
  return is_negative ? negate(number) : number;
}

Value construct_int(Arg value, std::optional<int64_t> given_base) {
  const std::optional<Text> text = Text::of(value);
  if (!text) {
    if (given_base) throw error("TypeError", "int() can't convert non-string with explicit base");
    return to_int(value);
  }
  const int64_t base = given_base.value_or(10);
  if (base < 0 || base == 1 || base > 36)
    throw error("ValueError", "int() base must be >= 2 and <= 36, or 0");
  if (Value number = read_integer(trimmed(*text), static_cast<int>(base))) return number;
  throw error("ValueError", "invalid literal for int() with base {}: {}", base, repr(value));
}

bool is_big_endian(std::string_view order) {
  if (order != "big" && order != "little")
    throw error("ValueError", "byteorder must be either 'little' or 'big'");
  return order == "big";
}

/// The magnitude in base 256, lowest digit first.
std::string magnitude_bytes(const Value& integer) {
  const std::string digits = integer_sign(integer) == 0 ? "" : integer_text(magnitude(integer), 16);
  std::string bytes((digits.size() + 1) / 2, '\0');
  for (size_t i = 0; i < digits.size(); ++i) {
    bytes[i / 2] |= static_cast<char>(digit_value(digits[digits.size() - 1 - i]) << (i % 2 * 4));
  }
  return bytes;
}

Value to_bytes(Integer self, int64_t length, std::string_view order, bool is_signed) {
  if (length < 0) throw error("ValueError", "length argument must be non-negative");
  check_size(length, 1);
  const bool is_negative = integer_sign(self.value) < 0;
  if (is_negative && !is_signed)
    throw error("OverflowError", "can't convert negative int to unsigned");
  const Value bits = is_negative ? unary_op(UnaryOperator::Invert, self.value) : self.value;
  if (integer_sign(self.value) != 0 && bit_length(bits) + is_signed > length * 8) {
    throw error("OverflowError", "int too big to convert");
  }
  std::string bytes = magnitude_bytes(bits);
  bytes.resize(static_cast<size_t>(length));
  for (char& byte : bytes) byte = static_cast<char>(is_negative ? ~byte : byte);
  if (is_big_endian(order)) std::reverse(bytes.begin(), bytes.end());
  return make<Bytes>(std::move(bytes));
}

Value from_bytes(Arg type, Arg source, std::string_view order, bool is_signed) {
  std::string bytes = collect_bytes(source);
  if (!is_big_endian(order)) std::reverse(bytes.begin(), bytes.end());
  std::string digits = "0";
  for (const char byte : bytes) digits += kp::format("{:02x}", static_cast<unsigned char>(byte));
  Value number = parse_integer(digits, 16);
  if (is_signed && !bytes.empty() && (bytes[0] & 0x80))
    number = subtract(number, shift_left(1, bytes.size() * 8));
  return call(type, {number});
}

Value round_integer(Integer self, std::optional<int64_t> digits) {
  if (digits.value_or(0) >= 0) return self.value;
  if (*digits < -bit_length(self.value)) return 0;
  return round_to_multiple(self.value, power(10, -*digits));
}

/// What `strtod` makes of the whole text, or nothing.
std::optional<double> read_double(const std::string& text) {
  char* end = nullptr;
  const double number = std::strtod(text.c_str(), &end);
  if (text.empty() || end != text.c_str() + text.size()) return std::nullopt;
  return number;
}

double construct_float(Arg value) {
  const std::optional<Text> text = Text::of(value);
  if (!text) return as_double(value);
  const std::string plain = without_underscores(trimmed(*text), 10).value_or("");
  if (const auto number = read_double(plain);
      number && plain.find_first_of("xX(") == std::string::npos)
    return *number;
  throw error("ValueError", "could not convert string to float: {}", repr(value));
}

Value round_float(Float self, std::optional<int64_t> digits) {
  // Beyond these, rounding changes no double, or turns every one into zero.
  constexpr int kMostDigits = 323;
  constexpr int kLeastDigits = -308;
  const double number = self.value;
  if (!digits) return integer_from_double(std::nearbyint(number));
  if (!std::isfinite(number) || *digits > kMostDigits) return number;
  if (*digits < kLeastDigits) return number * 0.0;
  if (*digits >= 0) return *read_double(kp::format("{:.{}f}", number, *digits));
  // Counted in halves, any fraction can stand as one half, and still breaks a tie.
  const double size = std::abs(number);
  const Value halves = add(multiply(integer_from_double(size), 2), int{size != std::trunc(size)});
  const Value rounded = round_to_multiple(halves, multiply(power(10, -*digits), 2));
  return std::copysign(as_double(floor_divide(rounded, 2)), number);
}

Value integer_ratio(Float self) {
  if (!std::isfinite(self.value)) {
    throw std::isnan(self.value)
        ? error("ValueError", "cannot convert NaN to integer ratio")
        : error("OverflowError", "cannot convert Infinity to integer ratio");
  }
  double scaled = self.value;
  int doublings = 0;
  for (; scaled != std::floor(scaled); scaled *= 2) ++doublings;
  return Tuple::of({integer_from_double(scaled), shift_left(1, doublings)});
}

std::string float_hex(Float self) {
  if (!std::isfinite(self.value)) return float_repr(self.value);
  const auto bits = std::bit_cast<uint64_t>(self.value);
  const char* sign = std::signbit(self.value) ? "-" : "";
  if (self.value == 0) return kp::format("{}0x0.0p+0", sign);
  const int exponent = static_cast<int>(bits >> 52 & 0x7FF);
  return kp::format("{}0x{}.{:013x}p{:+}", sign, int{exponent != 0}, bits << 12 >> 12,
                    std::max(exponent, 1) - 1023);
}

Value float_from_hex(Arg type, Text source) {
  std::string text(trimmed(source));
  if (text.find_first_of("xXnN") == std::string::npos) {
    text.insert(text.starts_with('-') || text.starts_with('+'), "0x");
  }
  const std::optional<double> number = read_double(text);
  if (!number) throw error("ValueError", "invalid hexadecimal floating-point string");
  if (std::isinf(*number) && text.find_first_of("nN") == std::string::npos) {
    throw error("OverflowError", "hexadecimal value too large to represent as a float");
  }
  return call(type, {*number});
}

}  // namespace

void define_int(Namespace& type) {
  type.constructor("int(x=0, /, base=?)", construct_int);
  const auto itself = [](Integer self) { return self.value; };
  for (const char* name :
       {"conjugate(self)", "__floor__(self)", "__ceil__(self)", "__trunc__(self)"}) {
    type.def(name, itself);
  }
  type.property("real", itself);
  type.property("numerator", itself);
  type.property("imag", [](Integer) { return 0; });
  type.property("denominator", [](Integer) { return 1; });
  type.def("is_integer(self)", [](Integer) { return true; });
  type.def("as_integer_ratio(self)", [](Integer self) { return Tuple::of({self.value, 1}); });
  type.def("bit_length(self)", [](Integer self) { return bit_length(self.value); });
  type.def("bit_count(self)", [](Integer self) {
    const std::string bits = integer_text(self.value, 2);
    return std::count(bits.begin(), bits.end(), '1');
  });
  type.def("to_bytes(self, length=1, byteorder='big', *, signed=False)", to_bytes);
  type.class_method("from_bytes(cls, bytes, byteorder='big', *, signed=False)", from_bytes);
  type.def("__abs__(self)", [](Integer self) { return magnitude(self.value); });
  type.def("__round__(self, ndigits=None, /)", round_integer);
}

void define_bool(Namespace& type) {
  type.constructor("bool(x=False, /)", [](bool truth) { return truth; });
}

void define_float(Namespace& type) {
  type.constructor("float(x=0, /)", construct_float);
  const auto itself = [](Float self) { return self.value; };
  type.def("conjugate(self)", itself);
  type.property("real", itself);
  type.property("imag", [](Float) { return 0.0; });
  type.def("is_integer(self)", [](Float self) {
    return std::isfinite(self.value) && self.value == std::floor(self.value);
  });
  type.def("as_integer_ratio(self)", integer_ratio);
  type.def("hex(self)", float_hex);
  type.class_method("fromhex(cls, string, /)", float_from_hex);
  type.def("__abs__(self)", [](Float self) { return std::abs(self.value); });
  type.def("__floor__(self)",
           [](Float self) { return integer_from_double(std::floor(self.value)); });
  type.def("__ceil__(self)", [](Float self) { return integer_from_double(std::ceil(self.value)); });
  type.def("__trunc__(self)", [](Float self) { return integer_from_double(self.value); });
  type.def("__round__(self, ndigits=None, /)", round_float);
}

}  // namespace kp::py
