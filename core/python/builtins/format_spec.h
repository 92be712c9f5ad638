#pragma once

#include <string>
#include <string_view>

#include "python/object.h"

/// How `format` and `%` lay out a number or a string.
namespace kp::py {

/// The limit on a width, a precision or a field's number.
inline constexpr int kLargestCount = 100'000'000;

struct FormatSpec {
  std::string_view fill = " ";
  char align = 0;  ///< '<', '>', '^', '=', or 0 for the type's own.
  char sign = 0;   ///< '+', '-', ' ' or 0.
  bool drops_negative_zero = false;
  bool is_alternate = false;
  bool pads_with_zeros = false;
  int width = 0;
  char grouping = 0;  ///< ',', '_' or 0.
  int precision = -1;
  char type = 0;
};

/// Takes the digits that open `text`, or gives `absent` if there are none.
int take_count(std::string_view& text, int absent);

std::string format_text(std::string_view text, const FormatSpec& spec);
/// The precision, which only `%` allows here, is the least number of digits.
std::string format_integer(const Value& integer, const FormatSpec& spec);
std::string format_float(double number, const FormatSpec& spec);

/// `str`, `repr` or `ascii`, by its first letter.
std::string convert_to_text(const Value& value, char conversion);

}  // namespace kp::py
