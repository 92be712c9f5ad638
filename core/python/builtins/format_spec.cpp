#include "python/builtins/format_spec.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "python/builtins/arithmetic.h"
#include "python/builtins/text.h"
#include "python/library.h"
#include "syntax/unicode.h"

namespace kp::py {
namespace {

bool is_one_of(char letter, std::string_view letters) {
  return letters.find(letter) != std::string_view::npos;
}

char take_one_of(std::string_view& text, std::string_view letters) {
  if (text.empty() || !is_one_of(text[0], letters)) return 0;
  const char letter = text[0];
  text.remove_prefix(1);
  return letter;
}

FormatSpec parse_spec(std::string_view whole, const Value& value) {
  FormatSpec spec;
  std::string_view text = whole;
  size_t fill_size = 0;
  unicode::decode(text, fill_size);
  const bool has_fill = fill_size < text.size() && is_one_of(text[fill_size], "<>^=");
  if (has_fill) {
    spec.fill = text.substr(0, fill_size);
    text.remove_prefix(fill_size);
  }
  spec.align = take_one_of(text, "<>^=");
  spec.sign = take_one_of(text, "+- ");
  spec.drops_negative_zero = take_one_of(text, "z");
  spec.is_alternate = take_one_of(text, "#");
  spec.pads_with_zeros = !has_fill && take_one_of(text, "0");
  spec.width = take_count(text, 0);
  spec.grouping = take_one_of(text, ",_");
  if (take_one_of(text, ".") && (spec.precision = take_count(text, -1)) < 0) {
    throw error("ValueError", "Format specifier missing precision");
  }
  if (text.size() > 1) {
    throw error("ValueError", "Invalid format specifier '{}' for object of type '{}'", whole,
                type_name(value));
  }
  if (!text.empty()) spec.type = text[0];
  return spec;
}

void check_spec(const FormatSpec& spec, const Value& value) {
  const auto forbid = [](bool is_given, const char* what, const char* kind) {
    if (is_given) throw error("ValueError", "{} not allowed in {} format specifier", what, kind);
  };
  const bool is_text = value.as<Str>() != nullptr;
  if (spec.type && !is_one_of(spec.type, is_text            ? "s"
                                         : value.is_float() ? "eEfFgGn%"
                                                            : "bcdoxXneEfFgG%")) {
    throw error("ValueError", "Unknown format code '{}' for object of type '{}'", spec.type,
                type_name(value));
  }
  if (spec.grouping && (is_text || is_one_of(spec.type, spec.grouping == ',' ? "bcoxXn" : "cn"))) {
    throw error("ValueError", "Cannot specify '{}' with '{}'.", spec.grouping,
                is_text ? 's' : spec.type);
  }
  if (is_text) {
    forbid(spec.sign, "Sign", "string");
    forbid(spec.is_alternate, "Alternate form (#)", "string");
    forbid(spec.align == '=', "'=' alignment", "string");
    forbid(spec.drops_negative_zero, "Negative zero coercion (z)", "string");
  } else if (!value.is_float() && !is_one_of(spec.type, "eEfFgG%")) {
    forbid(spec.precision >= 0, "Precision", "integer");
    forbid(spec.drops_negative_zero, "Negative zero coercion (z)", "integer");
  }
}

std::string_view fill_of(const FormatSpec& spec) { return spec.pads_with_zeros ? "0" : spec.fill; }

std::string aligned(std::string_view prefix, std::string_view body, const FormatSpec& spec,
                    char align) {
  const int64_t gap = spec.width - static_cast<int64_t>(prefix.size() + count_code_points(body));
  const int64_t before = align == '>' ? gap : align == '^' ? gap / 2 : 0;
  const int64_t between = align == '=' ? gap : 0;
  const std::string_view fill = fill_of(spec);
  return kp::format("{}{}{}{}{}", repeated(fill, before), prefix, repeated(fill, between), body,
                    repeated(fill, gap - before - between));
}

/// Inserts separators, and leading zeros up to a length of `least`.
std::string grouped(std::string_view digits, char separator, size_t group, int64_t least) {
  std::string text;
  for (size_t i = 0; i < digits.size() || static_cast<int64_t>(text.size()) < least; ++i) {
    if (i > 0 && i % group == 0) text += separator;
    text += i < digits.size() ? digits[digits.size() - 1 - i] : '0';
  }
  std::reverse(text.begin(), text.end());
  return text;
}

std::string number_text(bool is_negative, std::string_view base_prefix, std::string digits,
                        std::string_view rest, const FormatSpec& spec) {
  const std::string prefix = kp::format("{}{}",
                                        is_negative        ? "-"
                                        : spec.sign == '+' ? "+"
                                        : spec.sign == ' ' ? " "
                                                           : "",
                                        base_prefix);
  const char align = spec.align ? spec.align : spec.pads_with_zeros ? '=' : '>';
  if (spec.grouping && !digits.empty()) {
    const bool zeros_are_digits = align == '=' && fill_of(spec) == "0";
    digits = grouped(
        digits, spec.grouping, is_one_of(spec.type, "boxX") ? 4 : 3,
        zeros_are_digits ? spec.width - static_cast<int64_t>(prefix.size() + rest.size()) : 0);
  }
  return aligned(prefix, digits.append(rest), spec, align);
}

std::string upper_case(std::string text) {
  for (char& letter : text) letter = static_cast<char>(unicode::to_upper(letter));
  return text;
}

/// By the C library, because fmt drops a digit at precisions in the thousands.
std::string printed(const char* pattern, int precision, double number) {
  constexpr size_t kRoomBeforeFraction = 320;
  std::string text(precision + kRoomBeforeFraction, '\0');
  text.resize(std::snprintf(text.data(), text.size(), pattern, precision, number));
  return text;
}

/// The type 'g'. Without a type, a whole number also keeps ".0".
std::string general_text(double number, const FormatSpec& spec) {
  const int precision = spec.precision < 0 ? 6 : std::max(spec.precision, 1);
  std::string text = printed("%.*e", precision - 1, number);
  const int exponent = std::atoi(text.c_str() + text.find('e') + 1);
  const bool is_plain = exponent >= -4 && exponent < precision - (spec.type == 0);
  if (is_plain) text = printed("%.*f", precision - 1 - exponent, number);
  if (spec.is_alternate || text.find('.') == std::string::npos) return text;
  const size_t end = std::min(text.find('e'), text.size());
  size_t kept = text.find_last_not_of('0', end - 1) + 1;
  if (text[kept - 1] == '.') kept = is_plain && spec.type == 0 ? kept + 1 : kept - 1;
  return text.erase(kept, end - kept);
}

std::string unsigned_float_text(double number, const FormatSpec& spec) {
  if (!std::isfinite(number)) return float_repr(number);
  const int precision = spec.precision < 0 ? 6 : spec.precision;
  std::string text = is_one_of(spec.type, "fF%")            ? printed("%.*f", precision, number)
                     : is_one_of(spec.type, "eE")           ? printed("%.*e", precision, number)
                     : spec.type == 0 && spec.precision < 0 ? float_repr(number)
                                                            : general_text(number, spec);
  if (spec.is_alternate && text.find('.') == std::string::npos) {
    text.insert(std::min(text.find('e'), text.size()), ".");
  }
  return text;
}

}  // namespace

int take_count(std::string_view& text, int absent) {
  if (text.empty() || unicode::digit_value(text[0]) >= 10) return absent;
  int count = 0;
  while (const char digit = take_one_of(text, "0123456789")) {
    count = count * 10 + (digit - '0');
    if (count > kLargestCount)
      throw error("ValueError", "Too many decimal digits in format string")
          .note(kp::format("a width or a precision is at most {}", kLargestCount));
  }
  return count;
}

std::string format_text(std::string_view text, const FormatSpec& spec) {
  if (spec.precision >= 0) {
    size_t end = 0;
    for (int i = 0; i < spec.precision && end < text.size(); ++i) unicode::decode(text, end);
    text = text.substr(0, end);
  }
  return aligned("", text, spec, spec.align ? spec.align : '<');
}

std::string format_integer(const Value& integer, const FormatSpec& spec) {
  if (spec.type == 'c') return number_text(false, "", "", character_text(as_int(integer)), spec);
  const int base = spec.type == 'b'             ? 2
                   : spec.type == 'o'           ? 8
                   : is_one_of(spec.type, "xX") ? 16
                                                : 10;
  std::string digits = integer_text(magnitude(integer), base);
  digits.insert(0, repeated("0", spec.precision - static_cast<int64_t>(digits.size())));
  return number_text(integer_sign(integer) < 0,
                     spec.is_alternate && base != 10 ? std::string{'0', spec.type} : "",
                     spec.type == 'X' ? upper_case(digits) : digits, "", spec);
}

std::string format_float(double number, const FormatSpec& spec) {
  std::string text = unsigned_float_text(std::abs(spec.type == '%' ? number * 100 : number), spec);
  const bool shows_zero = text.find_first_not_of("0.e+") == std::string::npos;
  const bool is_negative =
      std::signbit(number) && !std::isnan(number) && !(shows_zero && spec.drops_negative_zero);
  if (is_one_of(spec.type, "EFG")) text = upper_case(text);
  if (spec.type == '%') text += '%';
  const size_t whole = std::min(text.find_first_not_of("0123456789"), text.size());
  return number_text(is_negative, "", text.substr(0, whole), text.substr(whole), spec);
}

std::string convert_to_text(const Value& value, char conversion) {
  if (conversion == 's') return str(value);
  if (conversion == 'r') return repr(value);
  if (conversion == 'a') return ascii_repr(value);
  throw error("ValueError", "Unknown conversion specifier {}",
              (conversion & 0x80) == 0 ? conversion : '?');
}

std::string float_repr(double number) {
  if (std::isnan(number)) return "nan";
  std::string text = kp::format("{}", number);
  if (text.find_first_of(".ei") == std::string::npos) text += ".0";
  return text;
}

std::string format_builtin(const Value& value, std::string_view text) {
  const FormatSpec spec = parse_spec(text, value);
  check_spec(spec, value);
  if (const Str* string = value.as<Str>()) return format_text(string->text(), spec);
  if (value.is_float() || is_one_of(spec.type, "eEfFgG%"))
    return format_float(as_double(value), spec);
  return format_integer(value, spec);
}

}  // namespace kp::py
