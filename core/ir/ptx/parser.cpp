#include "ir/ptx/parser.h"

#include <algorithm>
#include <bit>
#include <cctype>
#include <charconv>
#include <cstdlib>

#include "support/diagnostic.h"

namespace kp::ir::ptx {
namespace {

constexpr int kDeepestExpression = 64;

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_space(char c) { return std::isspace(static_cast<unsigned char>(c)) != 0; }
bool is_alphanumeric(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0; }
bool is_in_word(char c) {
  return is_alphanumeric(c) || std::string_view("_$%.:").find(c) != std::string_view::npos;
}

std::optional<Bits> parse_digits(std::string_view digits, int base) {
  Bits value = 0;
  const auto [end, problem] =
      std::from_chars(digits.data(), digits.data() + digits.size(), value, base);
  if (problem != std::errc() || end != digits.data() + digits.size()) return std::nullopt;
  return value;
}

/// The letter of a prefix such as "0x", in lower case, or 0.
char radix_letter(std::string_view text) {
  if (text.size() < 3 || text[0] != '0' || is_digit(text[1])) return 0;
  return static_cast<char>(std::tolower(static_cast<unsigned char>(text[1])));
}

struct Operator {
  std::string_view symbol;
  int precedence;
  Bits (*apply)(Bits, Bits);
};

constexpr int kTighterThanAll = 7;
constexpr Operator kOperators[] = {
    {"|", 1, [](Bits a, Bits b) { return a | b; }},
    {"^", 2, [](Bits a, Bits b) { return a ^ b; }},
    {"&", 3, [](Bits a, Bits b) { return a & b; }},
    {"<<", 4, [](Bits a, Bits b) { return a << (b % 64); }},
    {">>", 4, [](Bits a, Bits b) -> Bits { return static_cast<int64_t>(a) >> (b % 64); }},
    {"+", 5, [](Bits a, Bits b) { return a + b; }},
    {"-", 5, [](Bits a, Bits b) { return a - b; }},
    {"*", 6, [](Bits a, Bits b) { return a * b; }},
};

}  // namespace

Parser::Parser(std::string_view text) : rest_(text) { advance(0); }

/// Also passes any spaces and comments that follow.
void Parser::advance(size_t count) {
  const auto past = [&](std::string_view end) {
    return std::min(rest_.find(end, 2), rest_.size() - end.size()) + end.size();
  };
  do {
    rest_.remove_prefix(count);
    count = rest_.starts_with("//")   ? past("\n")
            : rest_.starts_with("/*") ? past("*/")
                                      : !rest_.empty() && is_space(rest_[0]);
  } while (count != 0);
}

std::string_view Parser::take_while(bool (*belongs)(char)) {
  const std::string_view taken =
      rest_.substr(0, std::find_if_not(rest_.begin(), rest_.end(), belongs) - rest_.begin());
  advance(taken.size());
  return taken;
}

std::string Parser::statement() const {
  std::string text;
  for (const char c : rest_.substr(0, rest_.find(';'))) {
    if (!is_space(c) || !text.ends_with(' ')) text += is_space(c) ? ' ' : c;
  }
  if (text.ends_with(' ')) text.pop_back();
  return text;
}

void Parser::fail(std::string_view expected) const {
  const std::string found =
      at_end() ? "its end" : kp::format("`{}`", rest_[0] == ';' ? ";" : statement());
  throw error("ValueError", "expected {} in the inline assembly, but found {}", expected, found);
}

bool Parser::accept(std::string_view symbol) {
  if (!rest_.starts_with(symbol)) return false;
  advance(symbol.size());
  return true;
}

void Parser::expect(std::string_view symbol) {
  if (!accept(symbol)) fail(kp::format("`{}`", symbol));
}

std::string_view Parser::word() {
  if (at_end() || is_digit(rest_[0]) || !is_in_word(rest_[0])) fail("a name");
  return take_while(is_in_word);
}

Bits Parser::integer() {
  const Parser before = *this;
  std::string_view digits = take_while(is_alphanumeric);
  if (digits.ends_with('U')) digits.remove_suffix(1);
  const char letter = radix_letter(digits);
  const int base = letter == 'x' ? 16 : letter == 'b' ? 2 : digits.starts_with('0') ? 8 : 10;
  const std::optional<Bits> value =
      parse_digits(digits.substr(base == 16 || base == 2 ? 2 : 0), base);
  if (!value) before.fail("a register or a number");
  return *value;
}

Bits Parser::expression(int lowest_precedence, int depth) {
  if (depth > kDeepestExpression) fail("a simpler expression");
  Bits value = 0;
  if (accept("(")) {
    value = expression(0, depth + 1);
    expect(")");
  } else if (accept("-")) {
    value = -expression(kTighterThanAll, depth + 1);
  } else {
    value = accept("~") ? ~expression(kTighterThanAll, depth + 1) : integer();
  }
  while (true) {
    const auto* op =
        std::find_if(std::begin(kOperators), std::end(kOperators), [&](const Operator& candidate) {
          return candidate.precedence >= lowest_precedence && rest_.starts_with(candidate.symbol);
        });
    if (op == std::end(kOperators)) return value;
    advance(op->symbol.size());
    value = op->apply(value, expression(op->precedence + 1, depth + 1));
  }
}

std::optional<Operand> Parser::float_literal() {
  const Parser before = *this;
  const bool negative = accept("-");
  if (const char letter = radix_letter(rest_); letter == 'f' || letter == 'd') {
    const size_t length = letter == 'f' ? 8 : 16;
    const std::string_view digits = take_while(is_alphanumeric).substr(2);
    const std::optional<Bits> bits = parse_digits(digits, 16);
    if (!bits || digits.size() != length)
      before.fail(kp::format("{} hexadecimal digits after `0{}`", length, letter));
    return Operand{.kind = letter == 'f' ? Operand::Kind::Single : Operand::Kind::Double,
                   .bits = *bits ^ Bits{negative} << (4 * length - 1)};
  }
  const std::string text(rest_.substr(0, rest_.find_first_not_of("0123456789.eE+-")));
  const size_t whole_digits = text.find_first_not_of("0123456789");
  if (whole_digits != std::string::npos && text.find_first_of(".eE") == whole_digits) {
    char* end = nullptr;
    const double value = std::strtod(text.c_str(), &end);
    if (end != text.c_str()) {
      advance(end - text.c_str());
      return Operand{.kind = Operand::Kind::Double,
                     .bits = std::bit_cast<Bits>(negative ? -value : value)};
    }
  }
  *this = before;
  return std::nullopt;
}

Operand Parser::single_operand() {
  const bool negated = accept("!");
  if (accept("${")) {
    Operand numbered{.name = kp::format("${}", integer()), .negated = negated};
    expect("}");
    return numbered;
  }
  if (negated || (!at_end() && is_in_word(rest_[0]) && !is_digit(rest_[0]) && rest_[0] != '.')) {
    return {.name = std::string(word()), .negated = negated};
  }
  if (std::optional<Operand> literal = float_literal()) return std::move(*literal);
  return {.kind = Operand::Kind::Integer, .bits = expression(0, 0)};
}

Operand Parser::operand() {
  if (accept("{")) {
    Operand vector{.kind = Operand::Kind::Vector};
    do {
      vector.members.push_back(single_operand());
    } while (accept(","));
    expect("}");
    return vector;
  }
  Operand first = single_operand();
  if (!accept("|")) return first;
  return {.kind = Operand::Kind::Pair, .members = {std::move(first), single_operand()}};
}

std::vector<Operand> Parser::operands() {
  std::vector<Operand> list;
  if (accept(";")) return list;
  do {
    list.push_back(operand());
  } while (accept(","));
  expect(";");
  return list;
}

void Parser::skip_statement() {
  advance(std::min(rest_.find(';'), rest_.size()));
  expect(";");
}

}  // namespace kp::ir::ptx
