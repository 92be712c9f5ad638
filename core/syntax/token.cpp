#include "syntax/token.h"

#include <array>
#include <iterator>

namespace kp::syntax {
namespace {

// clang-format off
constexpr std::string_view kSpellings[] = {
    "False", "None", "True", "and", "as", "async", "await", "else", "for", "from", "if", "in", "is",
    "lambda", "not", "or", "yield",
    "assert", "break", "class", "continue", "def", "del", "elif", "except", "finally", "global",
    "import", "nonlocal", "pass", "raise", "return", "try", "while", "with",
    "(", "[", "{", ")", "]", "}", ",", ":", ";", ".", "...", "->", "=", ":=", "!", "~",
    "==", "!=", "<", "<=", ">", ">=",
    "+", "-", "*", "@", "/", "//", "%", "**", "<<", ">>", "&", "|", "^",
    "+=", "-=", "*=", "@=", "/=", "//=", "%=", "**=", "<<=", ">>=", "&=", "|=", "^=",
};
// clang-format on
static_assert(std::size(kSpellings) == distance(TokenKind::False, TokenKind::CaretEqual) + 1);

/// For each ASCII character, the kinds whose spelling starts with it, ended by `End`.
constexpr auto kByFirstCharacter = [] {
  std::array<std::array<TokenKind, 6>, 128> table{};
  std::array<int, 128> counts{};
  int kind = static_cast<int>(TokenKind::False);
  for (const std::string_view text : kSpellings) {
    table[text[0]][counts[text[0]]++] = static_cast<TokenKind>(kind++);
  }
  return table;
}();

const TokenKind* starting_like(std::string_view text) {
  const auto first = static_cast<unsigned char>(text[0]);
  return kByFirstCharacter[first < kByFirstCharacter.size() ? first : 0].data();
}

}  // namespace

std::string_view spelling(TokenKind kind) { return kSpellings[distance(TokenKind::False, kind)]; }

TokenKind classify_word(std::string_view word) {
  for (const TokenKind* kind = starting_like(word); *kind != TokenKind::End; ++kind) {
    if (spelling(*kind) == word) return *kind;
  }
  return TokenKind::Name;
}

TokenKind match_operator(std::string_view text) {
  TokenKind longest = TokenKind::Error;
  size_t length = 0;
  for (const TokenKind* kind = starting_like(text); *kind != TokenKind::End; ++kind) {
    if (spelling(*kind).size() > length && text.starts_with(spelling(*kind))) {
      longest = *kind;
      length = spelling(*kind).size();
    }
  }
  return longest;
}

}  // namespace kp::syntax
