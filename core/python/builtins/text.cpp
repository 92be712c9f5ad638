#include "python/builtins/text.h"

#include "syntax/unicode.h"

namespace kp::py {
namespace {

constexpr char32_t kByteSurrogates = 0xDC00;

}  // namespace

std::optional<Text> Text::of(const Value& value) {
  const Text text(value.as<Str>(), value.as<Bytes>());
  return text.str_ || text.bytes_ ? std::optional(text) : std::nullopt;
}

Text Convert<Text>::from(const Value& value, ArgumentSite site) {
  const std::optional<Text> text = Text::of(value);
  if (!text) site.reject("str or bytes", value);
  return *text;
}

size_t Text::offset_of(int64_t index) const {
  return str_ ? str_->byte_offset(static_cast<size_t>(index)) : static_cast<size_t>(index);
}

int64_t Text::index_of(size_t offset) const {
  const bool is_wide = str_ && !str_->is_ascii();
  return static_cast<int64_t>(is_wide ? count_code_points(data().substr(0, offset)) : offset);
}

char32_t Text::read(size_t& offset) const {
  if (str_) return unicode::decode(data(), offset);
  const auto byte = static_cast<unsigned char>(data()[offset++]);
  return byte < 0x80 ? byte : kByteSurrogates + byte;
}

char32_t Text::read_back(size_t& offset) const {
  --offset;
  while (str_ && offset > 0 && (data()[offset] & 0xC0) == 0x80) --offset;
  size_t start = offset;
  return read(start);
}

void Text::append(std::string& data, char32_t character) const {
  if (str_) return unicode::append(data, character);
  data += static_cast<char>(character);
}

bool Text::is_space(char32_t character) const {
  if (character == ' ' || (character >= '\t' && character <= '\r')) return true;
  return str_ && (character < ' ' || character >= 0x80) && unicode::is_space(character);
}

Value Text::like(std::string_view data) const {
  if (str_) return data;
  return make<Bytes>(std::string(data), bytes_->is_mutable);
}

std::string_view Text::operand(const Value& value) const {
  const std::optional<Text> other = of(value);
  if (other && other->is_str() == is_str()) return other->data();
  throw str_ ? error("TypeError", "must be str, not {}", type_name(value))
             : error("TypeError", "a bytes-like object is required, not '{}'", type_name(value));
}

std::string character_text(int64_t code) {
  if (code < 0 || code > unicode::kMaxCodePoint) {
    throw error("ValueError", "chr() arg not in range(0x110000)");
  }
  std::string text;
  unicode::append(text, static_cast<char32_t>(code));
  return text;
}

char as_byte(const Value& value) {
  const int64_t byte = as_int(value);
  if (byte < 0 || byte > 255) throw error("ValueError", "byte must be in range(0, 256)");
  return static_cast<char>(byte);
}

std::string repeated(std::string_view piece, int64_t count) {
  std::string text;
  if (count <= 0 || piece.empty()) return text;
  check_size(count, piece.size());
  if (piece.size() == 1) return text.assign(static_cast<size_t>(count), piece[0]);
  for (int64_t i = 0; i < count; ++i) text += piece;
  return text;
}

std::string_view trimmed(Text text) {
  size_t begin = 0;
  size_t end = text.data().size();
  for (size_t at = begin; at < end && text.is_space(text.read(at));) begin = at;
  for (size_t at = end; at > begin && text.is_space(text.read_back(at));) end = at;
  return text.data().substr(begin, end - begin);
}

}  // namespace kp::py
