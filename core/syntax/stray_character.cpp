#include "syntax/stray_character.h"

#include "syntax/literals.h"
#include "syntax/unicode.h"

namespace kp::syntax {
namespace {

struct Lookalike {
  char32_t first;
  char32_t last;
  const char* name;
  const char* replacement;
};

constexpr Lookalike kLookalikes[] = {
    {0x00A0, 0x00A0, "a non-breaking space", "an ordinary space"},
    {0x202F, 0x202F, "a narrow non-breaking space", "an ordinary space"},
    {0x2000, 0x200A, "a typographic space", "an ordinary space"},
    {0x3000, 0x3000, "an ideographic space", "an ordinary space"},
    {0x200B, 0x200F, "an invisible, zero-width character", nullptr},
    {0xFEFF, 0xFEFF, "an invisible byte order mark", nullptr},
    {0x2018, 0x2019, "a curly quote", "a straight quote (')"},
    {0x201C, 0x201E, "a curly quote", "a straight quote (\")"},
    {0x2010, 0x2015, "a typographic dash", "`-`"},
    {0x2212, 0x2212, "a typographic minus sign", "`-`"},
    {0x00D7, 0x00D7, "a multiplication sign", "`*`"},
    {0x00F7, 0x00F7, "a division sign", "`/`"},
    {0x2026, 0x2026, "a typographic ellipsis", "`...`"},
    {0x2192, 0x2192, "an arrow", "`->`"},
    {0x2260, 0x2260, "a mathematical sign", "`!=`"},
    {0x2264, 0x2264, "a mathematical sign", "`<=`"},
    {0x2265, 0x2265, "a mathematical sign", "`>=`"},
};

std::string advice(char32_t character) {
  for (const auto& [first, last, name, replacement] : kLookalikes) {
    if (character < first || character > last) continue;
    return replacement ? kp::format("this is {}; replace it with {}", name, replacement)
                       : kp::format("this is {}; delete it", name);
  }
  constexpr char32_t kFullWidthShift = 0xFEE0;
  if (character >= '!' + kFullWidthShift && character <= '~' + kFullWidthShift) {
    return kp::format("this is a full-width character; replace it with `{}`",
                      static_cast<char>(character - kFullWidthShift));
  }
  if (character == '`') return "if this is a Markdown code fence, delete its line";
  if (character == '?') return "a conditional is written `a if condition else b`";
  return "";
}

}  // namespace

Error stray_character(Span span, char32_t character) {
  if (character == unicode::kInvalid) {
    return syntax_error(span, "the file is not valid UTF-8 text").help("save the file as UTF-8");
  }
  const auto code = static_cast<uint32_t>(character);
  return syntax_error(span, unicode::is_printable(character)
                                ? kp::format("invalid character '{}' (U+{:04X})", span.text(), code)
                                : kp::format("invalid non-printable character U+{:04X}", code))
      .help(advice(character));
}

}  // namespace kp::syntax
