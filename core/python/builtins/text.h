#pragma once

#include <string>

#include "python/native.h"

namespace kp::py {

/// A borrowed `str`, `bytes` or `bytearray`, so that the methods they share are written once.
/// Offsets count bytes of `data()`; indexes count characters.
class Text {
 public:
  /// Nothing for a value of any other type.
  static std::optional<Text> of(const Value& value);

  bool is_str() const { return str_ != nullptr; }
  std::string_view data() const { return str_ ? str_->text() : bytes_->data; }
  int64_t length() const { return static_cast<int64_t>(str_ ? str_->length() : data().size()); }
  size_t offset_of(int64_t index) const;
  int64_t index_of(size_t offset) const;

  /// Reads the character at `offset` and moves past it. A byte beyond ASCII reads as a surrogate,
  /// which is no letter, digit or space.
  char32_t read(size_t& offset) const;
  /// The same for the character that ends at `offset`.
  char32_t read_back(size_t& offset) const;
  void append(std::string& data, char32_t character) const;
  bool is_space(char32_t character) const;

  /// A new value of the same type.
  Value like(std::string_view data) const;
  /// The data of a value that this one can be searched for or joined with; else a TypeError.
  std::string_view operand(const Value& value) const;

 private:
  Text(const Str* str, const Bytes* bytes) : str_(str), bytes_(bytes) {}

  const Str* str_;
  const Bytes* bytes_;
};

template <>
struct Convert<Text> {
  static Text from(const Value& value, ArgumentSite site);
};

/// `chr(code)`.
std::string character_text(int64_t code);
/// Throws unless it is an integer from 0 to 255.
char as_byte(const Value& value);
/// `piece * count`, or nothing if `count` is negative.
std::string repeated(std::string_view piece, int64_t count);
/// Without the white space at either end.
std::string_view trimmed(Text text);

/// Finding, splitting, stripping, joining and replacing.
void define_text_searches(Namespace& type);
/// Case, classes of characters, and padding.
void define_text_styles(Namespace& type);

}  // namespace kp::py
