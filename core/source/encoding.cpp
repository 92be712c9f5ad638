#include "source/encoding.h"

#include <algorithm>

#include "source/lines.h"
#include "syntax/literals.h"
#include "syntax/unicode.h"

namespace kp::source {
namespace {

enum class Encoding : uint8_t { Utf8, Latin1, Windows1252, Ascii, Unsupported };

constexpr char32_t kHalfOfUtf16 = 0xD800;
constexpr char32_t kLowSurrogates = 0xDC00;
/// Bytes 0x80 to 0x9F, with `?` for the five that stand for nothing.
constexpr std::u16string_view kWindows1252 = u"€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";

/// As PEP 263 has it; empty if there is no coding line.
std::string_view declared_name(std::string_view text) {
  for (int number = 1; number <= 2; ++number) {
    const std::string_view line = unindented(take_line(text));
    if (!line.empty() && line[0] != '#') break;
    for (size_t at = 0; (at = line.find("coding", at)) != std::string_view::npos; ++at) {
      std::string_view rest = line.substr(at);
      if (!take(rest, "coding:") && !take(rest, "coding=")) continue;
      rest = unindented(rest);
      if (const std::string_view name = take_word(rest, "-."); !name.empty()) return name;
    }
  }
  return {};
}

Encoding encoding_named(std::string_view name) {
  std::string key = lower_case(name);
  std::erase_if(key, [](char letter) { return letter == '-' || letter == '_'; });
  // Emacs adds the kind of line ending.
  for (const std::string_view ending : {"unix", "dos", "mac"}) {
    if (key.ends_with(ending)) key.resize(key.size() - ending.size());
  }
  if (is_one_of(key, "latin1 latin l1 iso88591 isolatin1")) return Encoding::Latin1;
  if (is_one_of(key, "cp1252 windows1252")) return Encoding::Windows1252;
  if (is_one_of(key, "ascii usascii")) return Encoding::Ascii;
  return name.empty() || is_one_of(key, "utf8 utf8sig") ? Encoding::Utf8 : Encoding::Unsupported;
}

/// Of the byte at `at`, which is not ASCII. It moves past the character.
char32_t take_character(std::string_view bytes, size_t& at, Encoding encoding) {
  const auto byte = static_cast<unsigned char>(bytes[at]);
  if (size_t end = at; encoding == Encoding::Utf8) {
    const char32_t character = unicode::decode(bytes, end);
    if (character != unicode::kInvalid && !unicode::is_surrogate(character)) {
      at = end;
      return character;
    }
  }
  ++at;
  if (encoding == Encoding::Latin1) return byte;
  if (encoding == Encoding::Windows1252) {
    const char32_t character = byte < 0xA0 ? kWindows1252[byte - 0x80] : byte;
    if (character != '?') return character;
  }
  return kLowSurrogates + byte;
}

std::string decode_bytes(std::string_view bytes, Encoding encoding) {
  std::string text;
  text.reserve(bytes.size());
  for (size_t at = 0; at < bytes.size();) {
    const size_t first = at;
    while (at < bytes.size() && (bytes[at] & 0x80) == 0) ++at;
    text += bytes.substr(first, at - first);
    if (at < bytes.size()) unicode::append(text, take_character(bytes, at, encoding));
  }
  return text;
}

std::string decode_utf16(std::string_view bytes, bool is_big_endian) {
  const auto unit_at = [&](size_t at) -> char32_t {
    if (at + 1 >= bytes.size()) return kHalfOfUtf16;
    return static_cast<unsigned char>(bytes[at + (is_big_endian ? 0 : 1)]) << 8 |
           static_cast<unsigned char>(bytes[at + (is_big_endian ? 1 : 0)]);
  };
  std::string text;
  for (size_t at = 0; at < bytes.size(); at += 2) {
    const char32_t unit = unit_at(at);
    if (unit - kHalfOfUtf16 < 0x400 && unit_at(at + 2) - kLowSurrogates < 0x400) {
      at += 2;
      unicode::append(text, 0x10000 + ((unit & 0x3FF) << 10) + (unit_at(at) & 0x3FF));
    } else {
      unicode::append(text, unicode::is_surrogate(unit) ? kHalfOfUtf16 : unit);
    }
  }
  return text;
}

Error undecodable(Span span, char32_t surrogate) {
  if (surrogate < kLowSurrogates) {
    return syntax::syntax_error(span, "this UTF-16 file holds half of a character")
        .help("it is cut off or damaged; save it again");
  }
  const auto byte = static_cast<uint32_t>(surrogate - kLowSurrogates);
  const std::string_view name = declared_name(span.file->text());
  if (encoding_named(name) == Encoding::Unsupported) {
    return syntax::syntax_error(span,
                                kp::format("the encoding '{}' is unsupported in Kernelpad", name))
        .help("save the file as UTF-8, and delete its coding line");
  }
  return syntax::syntax_error(span, kp::format("the byte 0x{:02X} is not valid {}", byte,
                                               name.empty() ? "UTF-8" : name))
      .help(name.empty() ? "save the file as UTF-8, or name its encoding in a first line such as "
                           "`# coding: cp1252`"
                         : "make the coding line name the encoding that the file was saved in");
}

}  // namespace

std::string decode(std::string_view bytes) {
  if (take(bytes, kByteOrderMark)) return decode_utf8(bytes);
  if (take(bytes, "\xFF\xFE")) return decode_utf16(bytes, /*is_big_endian=*/false);
  if (take(bytes, "\xFE\xFF")) return decode_utf16(bytes, /*is_big_endian=*/true);
  return decode_bytes(bytes, encoding_named(declared_name(bytes)));
}

std::string decode_utf8(std::string_view bytes) { return decode_bytes(bytes, Encoding::Utf8); }

std::optional<Error> encoding_fault(const SourceFile& file) {
  const std::string_view text = file.text();
  if (const size_t at = text.find('\0'); at != std::string_view::npos) {
    return syntax::syntax_error(span_of(file, text.substr(at, 1)), "the file holds a NUL byte")
        .help("it is not text, or is UTF-16 without a byte-order mark; save it as UTF-8");
  }
  // Every surrogate starts with this byte.
  for (size_t at = 0; (at = text.find('\xED', at)) != std::string_view::npos;) {
    const size_t first = at;
    const char32_t character = unicode::decode(text, at);
    if (unicode::is_surrogate(character)) {
      return undecodable(span_of(file, text.substr(first, at - first)), character);
    }
  }
  return std::nullopt;
}

std::string declared_as_utf8(std::string_view text) {
  const std::string_view name = declared_name(text);
  std::string copy(text);
  const Encoding encoding = encoding_named(name);
  // A name that is not known may be prose, as in "# Position encoding: RoPE".
  if (encoding == Encoding::Utf8 || encoding == Encoding::Unsupported) return copy;
  return copy.replace(name.data() - text.data(), name.size(), "utf-8");
}

}  // namespace kp::source
