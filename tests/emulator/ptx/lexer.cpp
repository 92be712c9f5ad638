#include "emulator/ptx/lexer.h"

#include <algorithm>
#include <utility>

namespace kp::emulator {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool continues_word(char c) {
  return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '$';
}

size_t word_end(std::string_view text, size_t from) {
  while (from < text.size() && continues_word(text[from])) ++from;
  return from;
}

size_t number_end(std::string_view text) {
  size_t end = word_end(text, 0);
  if (text.size() > 1 && std::string_view("xXfFdD").find(text[1]) != text.npos) return end;
  if (text.substr(end).starts_with('.')) end = word_end(text, end + 1);
  const bool has_signed_exponent = end < text.size() && (text[end] == '-' || text[end] == '+') &&
                                   (text[end - 1] == 'e' || text[end - 1] == 'E');
  return has_signed_exponent ? word_end(text, end + 1) : end;
}

size_t string_end(std::string_view text) {
  size_t end = 1;
  while (end < text.size() && text[end] != '"') end += text[end] == '\\' ? 2 : 1;
  return std::min(end + 1, text.size());
}

}  // namespace

void Lexer::advance(size_t count) {
  const std::string_view passed = rest_.substr(0, count);
  line_ += static_cast<int>(std::ranges::count(passed, '\n'));
  rest_.remove_prefix(passed.size());
}

void Lexer::skip_blanks() {
  while (!rest_.empty()) {
    if (static_cast<unsigned char>(rest_[0]) <= ' ') {
      line_ += rest_[0] == '\n';
      rest_.remove_prefix(1);
    } else if (rest_.starts_with("//")) {
      rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
    } else if (rest_.starts_with("/*")) {
      advance(std::min(rest_.find("*/", 2), rest_.size()) + 2);
    } else {
      return;
    }
  }
}

Token::Kind Lexer::kind_ahead() const {
  if (rest_.empty()) return Token::Kind::End;
  if (is_digit(rest_[0])) return Token::Kind::Number;
  if (rest_[0] == '"') return Token::Kind::String;
  if (rest_[0] == '.') return Token::Kind::Dotted;
  return rest_[0] == '%' || continues_word(rest_[0]) ? Token::Kind::Name : Token::Kind::Punctuation;
}

size_t Lexer::length_ahead(Token::Kind kind) const {
  switch (kind) {
    case Token::Kind::Name: return word_end(rest_, 1);
    case Token::Kind::Number: return number_end(rest_);
    case Token::Kind::String: return string_end(rest_);
    case Token::Kind::Punctuation:
      return rest_.starts_with("<<") || rest_.starts_with(">>") ? 2 : 1;
    case Token::Kind::End: return 0;
    case Token::Kind::Dotted: break;
  }
  size_t end = word_end(rest_, 1);
  while (rest_.substr(end).starts_with("::")) end = word_end(rest_, end + 2);
  return end;
}

Token Lexer::next() {
  skip_blanks();
  const Token::Kind kind = kind_ahead();
  const Token token{kind, rest_.substr(0, length_ahead(kind)), line_};
  rest_.remove_prefix(token.text.size());
  return std::exchange(ahead_, token);
}

bool Lexer::accept(std::string_view text) {
  if (!sees(text)) return false;
  next();
  return true;
}

void Lexer::expect(std::string_view text) {
  if (!accept(text)) throw expected(kp::format("`{}`", text));
}

std::string_view Lexer::expect(Token::Kind kind, std::string_view what) {
  if (!sees(kind)) throw expected(what);
  return next().text;
}

void Lexer::skip_line(int line) {
  while (ahead_.line == line && !sees(Token::Kind::End)) next();
}

Failure Lexer::expected(std::string_view what) const {
  const std::string found = sees(Token::Kind::End) ? "the end" : kp::format("`{}`", ahead_.text);
  return invalid_ptx(ahead_.line, kp::format("expected {}, not {}", what, found));
}

}  // namespace kp::emulator
