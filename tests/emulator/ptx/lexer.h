#pragma once

#include <string_view>

#include "emulator/failure.h"

namespace kp::emulator {

struct Token {
  /// A `Dotted` word is a directive or a modifier; its text includes the dot.
  enum class Kind : uint8_t { Name, Dotted, Number, String, Punctuation, End };

  Kind kind = Kind::End;
  std::string_view text;
  int line = 1;
};

/// Tokens of PTX, with one of lookahead.
class Lexer {
 public:
  explicit Lexer(std::string_view text) : rest_(text) { next(); }

  const Token& peek() const { return ahead_; }
  bool sees(Token::Kind kind) const { return ahead_.kind == kind; }
  bool sees(std::string_view text) const { return ahead_.text == text; }

  Token next();
  bool accept(std::string_view text);
  void expect(std::string_view text);
  std::string_view expect(Token::Kind kind, std::string_view what);
  /// Drops the tokens that are left of a line.
  void skip_line(int line);

  [[nodiscard]] Failure expected(std::string_view what) const;

 private:
  void skip_blanks();
  void advance(size_t count);
  Token::Kind kind_ahead() const;
  size_t length_ahead(Token::Kind kind) const;

  std::string_view rest_;
  int line_ = 1;
  Token ahead_;
};

}  // namespace kp::emulator
