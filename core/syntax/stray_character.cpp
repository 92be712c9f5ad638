#include "syntax/stray_character.h"

#include "syntax/literals.h"
#include "syntax/unicode.h"

namespace kp::syntax {
namespace {

struct LookalikeRun {
  char32_t first;
  char32_t last;
  const char* name;
  const char* plain;
};

constexpr LookalikeRun kLookalikes[] = {
    {0x001A, 0x001A, "an end-of-file mark", ""},
    {0x00A0, 0x00A0, "a non-breaking space", " "},
    {0x202F, 0x202F, "a narrow non-breaking space", " "},
    {0x2000, 0x200A, "a typographic space", " "},
    {0x205F, 0x205F, "a typographic space", " "},
    {0x3000, 0x3000, "an ideographic space", " "},
    {0x00AD, 0x00AD, "an invisible soft hyphen", ""},
    {0x200B, 0x200F, "an invisible, zero-width character", ""},
    {0x2060, 0x2064, "an invisible, zero-width character", ""},
    {0x202A, 0x202E, "an invisible mark of direction", ""},
    {0x2066, 0x2069, "an invisible mark of direction", ""},
    {0xFEFF, 0xFEFF, "an invisible byte order mark", ""},
    {0x2028, 0x2029, "a Unicode line separator", "\n"},
    {0x2018, 0x201B, "a curly quote", "'"},
    {0x201C, 0x201F, "a curly quote", "\""},
    {0x2032, 0x2032, "a prime", "'"},
    {0x2033, 0x2033, "a double prime", "\""},
    {0x2010, 0x2015, "a typographic dash", "-"},
    {0x2212, 0x2212, "a typographic minus sign", "-"},
    {0x00D7, 0x00D7, "a multiplication sign", "*"},
    {0x2217, 0x2217, "a typographic asterisk", "*"},
    {0x00F7, 0x00F7, "a division sign", "/"},
    {0x2026, 0x2026, "a typographic ellipsis", "..."},
    {0x2192, 0x2192, "an arrow", "->"},
    {0x2260, 0x2260, "a mathematical sign", "!="},
    {0x2264, 0x2264, "a mathematical sign", "<="},
    {0x2265, 0x2265, "a mathematical sign", ">="},
};

std::string advice(char32_t character) {
  if (character == '`') return "a Markdown fence needs a line of its own";
  if (character == '\x1B')
    return "it starts a terminal's colour code; copy the text without colours";
  if (character == '?') return "a conditional is written `a if condition else b`";
  return "";
}

}  // namespace

std::string Lookalike::plain_name() const {
  if (is_quote()) return kp::format("a straight quote ({})", plain);
  if (plain == "\n") return "a line break";
  return plain == " " ? "an ordinary space" : kp::format("`{}`", plain);
}

std::optional<Lookalike> find_lookalike(char32_t character) {
  if (character >= ' ' && character < 0x80) return std::nullopt;
  for (const auto& [first, last, name, plain] : kLookalikes) {
    if (character >= first && character <= last) return Lookalike{name, plain};
  }
  constexpr char32_t kFullWidthShift = 0xFEE0;
  const bool is_full_width =
      character >= '!' + kFullWidthShift && character <= '~' + kFullWidthShift;
  if (!is_full_width || unicode::is_name_start(character)) return std::nullopt;
  return Lookalike{"a full-width character", {static_cast<char>(character - kFullWidthShift)}};
}

Error stray_character(Span span, char32_t character) {
  if (character == unicode::kInvalid) {
    return syntax_error(span, "the file is not valid UTF-8 text").help("save the file as UTF-8");
  }
  const auto code = static_cast<uint32_t>(character);
  std::string message = unicode::is_printable(character)
                            ? kp::format("invalid character '{}' (U+{:04X})", span.text(), code)
                            : kp::format("invalid non-printable character U+{:04X}", code);
  const std::optional<Lookalike> lookalike = find_lookalike(character);
  if (!lookalike) return syntax_error(span, std::move(message)).help(advice(character));
  return syntax_error(span, kp::format("{}, {}", message, lookalike->name))
      .help(lookalike->plain.empty() ? "delete it" : "replace it with " + lookalike->plain_name());
}

}  // namespace kp::syntax
