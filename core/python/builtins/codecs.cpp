#include "python/builtins/codecs.h"

#include "python/library.h"
#include "python/operations.h"
#include "syntax/unicode.h"

namespace kp::py {
namespace {

struct Codec {
  const char* name;
  char32_t highest;

  bool is_utf8() const { return highest == unicode::kMaxCodePoint; }
  bool covers(char32_t character) const {
    return character <= highest && !unicode::is_surrogate(character);
  }
};

Codec find_codec(std::string_view encoding) {
  std::string key;
  for (const char letter : encoding) {
    if (unicode::digit_value(letter) < 36) unicode::append(key, unicode::to_lower(letter));
  }
  if (key == "utf8") return {"utf-8", unicode::kMaxCodePoint};
  if (key == "ascii" || key == "usascii") return {"ascii", 0x7F};
  if (key == "latin1" || key == "iso88591") return {"latin-1", 0xFF};
  throw unsupported(kp::format("the encoding '{}'", encoding)).help("use utf-8, ascii or latin-1");
}

std::string escaped(uint32_t code) {
  if (code <= 0xFF) return kp::format("\\x{:02x}", code);
  return code <= 0xFFFF ? kp::format("\\u{:04x}", code) : kp::format("\\U{:08x}", code);
}

std::string substitute(std::string_view errors, char32_t code, const char* replacement) {
  if (errors == "ignore") return "";
  if (errors == "replace") return replacement;
  if (errors == "backslashreplace") return escaped(code);
  throw unsupported(kp::format("the error handler '{}'", errors));
}

}  // namespace

std::string encode(std::string_view text, std::string_view encoding, std::string_view errors) {
  const Codec codec = find_codec(encoding);
  std::string bytes;
  for (size_t at = 0, index = 0; at < text.size(); ++index) {
    const char32_t character = unicode::decode(text, at);
    if (!codec.covers(character)) {
      if (errors == "strict") {
        throw error("UnicodeEncodeError", "'{}' codec can't encode character '{}' in position {}",
                    codec.name, escaped(character), index);
      }
      bytes += substitute(errors, character, "?");
    } else if (codec.is_utf8()) {
      unicode::append(bytes, character);
    } else {
      bytes += static_cast<char>(character);
    }
  }
  return bytes;
}

std::string decode(std::string_view bytes, std::string_view encoding, std::string_view errors) {
  const Codec codec = find_codec(encoding);
  std::string text;
  for (size_t at = 0; at < bytes.size(); ++at) {
    const auto byte = static_cast<unsigned char>(bytes[at]);
    size_t end = at + !codec.is_utf8();
    const char32_t character = codec.is_utf8() ? unicode::decode(bytes, end) : byte;
    if (codec.covers(character)) {
      unicode::append(text, character);
      at = end - 1;
    } else if (errors == "strict") {
      throw error("UnicodeDecodeError", "'{}' codec can't decode byte {:#04x} in position {}",
                  codec.name, byte, at);
    } else {
      text += substitute(errors, byte, "\uFFFD");
    }
  }
  return text;
}

std::string ascii_repr(const Value& value) {
  return encode(repr(value), "ascii", "backslashreplace");
}

}  // namespace kp::py
