#include <algorithm>

#include "python/builtins/text.h"
#include "syntax/unicode.h"

namespace kp::py {
namespace {

constexpr char32_t kSharpS = U'ß';

bool is_upper(char32_t character) { return unicode::to_lower(character) != character; }
bool is_lower(char32_t character) {
  return unicode::to_upper(character) != character || character == kSharpS;
}
bool is_cased(char32_t character) { return is_upper(character) || is_lower(character); }

/// Where a character stands, which decides the case that it should have.
struct Position {
  char32_t character;
  bool is_first;
  bool follows_cased;
};

void for_each_position(Text text, FunctionRef<void(Position)> action) {
  bool follows_cased = false;
  for (size_t at = 0; at < text.data().size();) {
    const bool is_first = at == 0;
    const char32_t character = text.read(at);
    action({character, is_first, follows_cased});
    follows_cased = is_cased(character);
  }
}

struct CaseStyle {
  const char* conversion;
  const char* test;  ///< Or null.
  bool (*wants_upper)(Position);
};

constexpr CaseStyle kCaseStyles[] = {
    {"lower(self)", "islower(self)", [](Position) { return false; }},
    {"upper(self)", "isupper(self)", [](Position) { return true; }},
    {"title(self)", "istitle(self)", [](Position at) { return !at.follows_cased; }},
    {"capitalize(self)", nullptr, [](Position at) { return at.is_first; }},
    {"swapcase(self)", nullptr, [](Position at) { return is_lower(at.character); }},
};

Value with_case(Text text, const CaseStyle& style) {
  std::string result;
  for_each_position(text, [&](Position at) {
    if (!style.wants_upper(at)) return text.append(result, unicode::to_lower(at.character));
    if (at.character != kSharpS) return text.append(result, unicode::to_upper(at.character));
    result += "SS";
  });
  return text.like(result);
}

bool has_case(Text text, const CaseStyle& style) {
  bool has_cased = false;
  bool fits = true;
  for_each_position(text, [&](Position at) {
    if (!is_cased(at.character)) return;
    has_cased = true;
    fits &= style.wants_upper(at) == is_upper(at.character);
  });
  return has_cased && fits;
}

struct CharacterClass {
  const char* test;
  bool (*holds)(char32_t);
  bool holds_when_empty = false;
};

constexpr CharacterClass kCharacterClasses[] = {
    {"isalpha(self)", unicode::is_letter},
    {"isalnum(self)", [](char32_t c) { return unicode::is_letter(c) || unicode::is_numeric(c); }},
    {"isdecimal(self)", unicode::is_decimal},
    {"isdigit(self)", unicode::is_digit},
    {"isnumeric(self)", unicode::is_numeric},
    {"isprintable(self)", unicode::is_printable, true},
    {"isascii(self)", [](char32_t c) { return c < 0x80; }, true},
};

bool is_all_of(Text text, const CharacterClass& wanted) {
  for (size_t at = 0; at < text.data().size();) {
    if (!wanted.holds(text.read(at))) return false;
  }
  return wanted.holds_when_empty || !text.data().empty();
}

int64_t shortfall(Text text, int64_t width) {
  return std::max(width, text.length()) - text.length();
}

Value padded(Text text, int64_t left, int64_t right, const Value& fill) {
  const std::string_view piece = fill ? text.operand(fill) : " ";
  if (fill && Text::of(fill)->length() != 1) {
    throw error("TypeError", "The fill character must be exactly one character long");
  }
  return text.like(repeated(piece, left).append(text.data()).append(repeated(piece, right)));
}

Value zero_filled(Text text, int64_t width) {
  const size_t sign = text.data().starts_with('-') || text.data().starts_with('+');
  return text.like(std::string(text.data()).insert(sign, repeated("0", shortfall(text, width))));
}

Value with_tabs_expanded(Text text, int64_t tab_size) {
  std::string result;
  int64_t column = 0;
  for (size_t at = 0; at < text.data().size();) {
    const char32_t character = text.read(at);
    if (character != '\t') {
      text.append(result, character);
      column = character == '\n' || character == '\r' ? 0 : column + 1;
    } else if (tab_size > 0) {
      result += repeated(" ", tab_size - column % tab_size);
      check_size(static_cast<int64_t>(result.size()), 1);
      column = 0;
    }
  }
  return text.like(result);
}

}  // namespace

void define_text_styles(Namespace& type) {
  for (const CaseStyle& style : kCaseStyles) {
    type.def(style.conversion, [&style](Text self) { return with_case(self, style); });
    if (style.test) type.def(style.test, [&style](Text self) { return has_case(self, style); });
  }
  for (const CharacterClass& wanted : kCharacterClasses) {
    type.def(wanted.test, [&wanted](Text self) { return is_all_of(self, wanted); });
  }
  type.def("isspace(self)", [](Text self) { return self.length() > 0 && trimmed(self).empty(); });
  type.def("ljust(self, width, fillchar=?, /)", [](Text self, int64_t width, Arg fill) {
    return padded(self, 0, shortfall(self, width), fill);
  });
  type.def("rjust(self, width, fillchar=?, /)", [](Text self, int64_t width, Arg fill) {
    return padded(self, shortfall(self, width), 0, fill);
  });
  type.def("center(self, width, fillchar=?, /)", [](Text self, int64_t width, Arg fill) {
    const int64_t margin = shortfall(self, width);
    const int64_t left = margin / 2 + (margin & width & 1);
    return padded(self, left, margin - left, fill);
  });
  type.def("zfill(self, width, /)", zero_filled);
  type.def("expandtabs(self, tabsize=8)", with_tabs_expanded);
}

}  // namespace kp::py
