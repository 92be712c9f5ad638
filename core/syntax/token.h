#pragma once

#include <cstdint>
#include <string_view>

namespace kp::syntax {

// clang-format off
/// Keywords and operators keep the order of their spellings in token.cpp.
enum class TokenKind : uint8_t {
  End, Newline, Indent, Dedent, Error, Name, Number, String, FStringStart, FStringText, FStringEnd,

  False, None, True, And, As, Async, Await, Else, For, From, If, In, Is, Lambda, Not, Or, Yield,
  // These keywords cannot stand within brackets.
  Assert, Break, Class, Continue, Def, Del, Elif, Except, Finally, Global, Import, Nonlocal, Pass,
  Raise, Return, Try, While, With,

  LeftParen, LeftBracket, LeftBrace, RightParen, RightBracket, RightBrace,
  Comma, Colon, Semicolon, Dot, Ellipsis, Arrow, Equal, Walrus, Bang, Tilde,
  // In the order of `CompareOperator`.
  EqualEqual, NotEqual, Less, LessEqual, Greater, GreaterEqual,
  // Twice in the order of `BinaryOperator`.
  Plus, Minus, Star, At, Slash, SlashSlash, Percent, StarStar, LeftShift, RightShift, Ampersand,
  Pipe, Caret,
  PlusEqual, MinusEqual, StarEqual, AtEqual, SlashEqual, SlashSlashEqual, PercentEqual,
  StarStarEqual, LeftShiftEqual, RightShiftEqual, AmpersandEqual, PipeEqual, CaretEqual,
};
// clang-format on

struct Token {
  TokenKind kind;
  uint32_t begin;
  uint32_t end;
  uint32_t fault = 0;  ///< For an `Error`, its index in `Tokens::faults`.
};

constexpr bool in_range(TokenKind kind, TokenKind first, TokenKind last) {
  return kind >= first && kind <= last;
}
constexpr int distance(TokenKind from, TokenKind to) {
  return static_cast<int>(to) - static_cast<int>(from);
}

constexpr bool is_keyword(TokenKind kind) {
  return in_range(kind, TokenKind::False, TokenKind::With);
}
constexpr bool is_statement_keyword(TokenKind kind) {
  return in_range(kind, TokenKind::Assert, TokenKind::With);
}
constexpr bool is_opener(TokenKind kind) {
  return in_range(kind, TokenKind::LeftParen, TokenKind::LeftBrace);
}
constexpr bool is_closer(TokenKind kind) {
  return in_range(kind, TokenKind::RightParen, TokenKind::RightBrace);
}
constexpr TokenKind closer_of(TokenKind opener) {
  return static_cast<TokenKind>(static_cast<int>(opener) +
                                distance(TokenKind::LeftParen, TokenKind::RightParen));
}

/// The text of a keyword or an operator.
std::string_view spelling(TokenKind kind);

/// The keyword that `word` spells, or else `Name`.
TokenKind classify_word(std::string_view word);
/// The longest operator that `text` starts with, or else `Error`.
TokenKind match_operator(std::string_view text);

}  // namespace kp::syntax
