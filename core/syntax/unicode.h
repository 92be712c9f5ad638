#pragma once

#include <cstddef>
#include <string>
#include <string_view>

/// UTF-8, and the properties of characters that Python's names and `str` methods depend on.
namespace kp::unicode {

inline constexpr char32_t kMaxCodePoint = 0x10FFFF;
inline constexpr char32_t kInvalid = kMaxCodePoint + 1;

/// Reads the character at `offset` and moves past it. A faulty byte reads as `kInvalid`.
/// Surrogates are accepted, since a Python string may hold them.
char32_t decode(std::string_view text, size_t& offset);
void append(std::string& text, char32_t character);

constexpr bool is_surrogate(char32_t character) {
  return character >= 0xD800 && character <= 0xDFFF;
}

bool is_letter(char32_t character);
bool is_decimal(char32_t character);
bool is_digit(char32_t character);
bool is_numeric(char32_t character);
bool is_space(char32_t character);
bool is_printable(char32_t character);
bool is_name_start(char32_t character);
bool is_name_part(char32_t character);

/// A character whose other case takes several characters stays as it is.
char32_t to_lower(char32_t character);
char32_t to_upper(char32_t character);

/// The value of a digit in a base up to 36, or 36 for any other character.
constexpr int digit_value(char character) {
  if (character >= '0' && character <= '9') return character - '0';
  const int lower = character | 0x20;
  return lower >= 'a' && lower <= 'z' ? lower - 'a' + 10 : 36;
}

}  // namespace kp::unicode
