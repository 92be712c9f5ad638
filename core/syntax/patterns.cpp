// The match statement and its patterns.

#include "syntax/grammar.h"

namespace kp::syntax {
namespace {

bool always_matches(const Pattern& pattern) {
  if (const auto* capture = pattern.try_as<CapturePattern>()) {
    return !capture->pattern || always_matches(*capture->pattern);
  }
  return pattern.is<OrPattern>() && always_matches(*pattern.as<OrPattern>().alternatives.back());
}

bool is_number(const Expr& value) {
  if (const auto* negative = value.try_as<Unary>()) {
    return negative->op == UnaryOperator::Minus && is_number(*negative->operand);
  }
  return value.is<IntLiteral>() || value.is<FloatLiteral>();
}

}  // namespace

/// `match` is also an ordinary name, but no simple statement ends with a colon.
bool Parser::at_match_statement() const {
  if (!at_word("match")) return false;
  size_t ahead = 1;
  while (peek(ahead).kind != T::Newline) ++ahead;
  return peek(1).kind == T::Name || (ahead > 2 && peek(ahead - 1).kind == T::Colon);
}

const Stmt* Parser::match_statement() {
  const Token& keyword = advance();
  const Expr* subject = tuple_of(&Parser::star_named_expression);
  expect_colon(keyword);
  if (!at(T::Newline) || peek(1).kind != T::Indent) throw expected("an indented 'case'");
  next_ += 2;
  const Override depth(block_depth_, block_depth_ + 1);
  std::vector<MatchCase> cases;
  while (!at(T::End) && !accept(T::Dedent)) {
    if (!cases.empty() && !cases.back().guard && always_matches(*cases.back().pattern)) {
      report(
          syntax_error(cases.back().pattern->span,
                       "this pattern matches anything, so the remaining cases are unreachable")
              .help(
                  "a plain name captures; to compare with a variable, use a dotted name or `if`"));
    }
    const uint32_t begin = here();
    try {
      cases.push_back(match_case());
    } catch (Error& fault) {
      report(std::move(fault));
      if (at(T::Indent)) {
        skip_indented();
      } else {
        recover(begin);
      }
    }
  }
  return make<Match>(keyword.begin, subject, cases);
}

MatchCase Parser::match_case() {
  if (!at_word("case")) throw expected("'case'");
  const Token& keyword = advance();
  const uint32_t begin = here();
  const Pattern* whole = pattern_or_star();
  if (at(T::Comma) || whole->is<StarPattern>()) whole = sequence_pattern(begin, whole, T::Colon);
  return {whole, accept(T::If) ? condition() : nullptr, block(keyword)};
}

const Pattern* Parser::pattern() {
  const auto nesting = nest();
  const uint32_t begin = here();
  std::vector<const Pattern*> alternatives{closed_pattern()};
  while (accept(T::Pipe)) alternatives.push_back(closed_pattern());
  const Pattern* any =
      alternatives.size() > 1 ? make<OrPattern>(begin, alternatives) : alternatives[0];
  return accept(T::As) ? make<CapturePattern>(begin, any, identifier()) : any;
}

const Pattern* Parser::pattern_or_star() {
  const uint32_t begin = here();
  return accept(T::Star) ? make<StarPattern>(begin, capture_name()) : pattern();
}

Identifier Parser::capture_name() {
  const Identifier name = identifier();
  return name.text == "_" ? Identifier{.span = name.span} : name;
}

const Pattern* Parser::closed_pattern() {
  const uint32_t begin = here();
  if (at(T::LeftParen) || at(T::LeftBracket)) return bracketed_pattern();
  if (at(T::LeftBrace)) return mapping_pattern();
  if (at(T::Name) && peek(1).kind != T::Dot && peek(1).kind != T::LeftParen) {
    return make<CapturePattern>(begin, nullptr, capture_name());
  }
  const Expr* value = pattern_value();
  return accept(T::LeftParen) ? class_pattern(begin, value) : make<ValuePattern>(begin, value);
}

/// A literal or a dotted name.
const Expr* Parser::pattern_value() {
  const uint32_t begin = here();
  if (at(T::Name)) {
    const Expr* value = atom();
    while (accept(T::Dot)) value = make<Attribute>(begin, value, identifier());
    return value;
  }
  const Expr* value = accept(T::Minus) ? make<Unary>(begin, UnaryOperator::Minus, atom()) : atom();
  if (!is_number(*value) && !value->is<Constant>() && !value->is<StringLiteral>() &&
      !value->is<BytesLiteral>()) {
    throw syntax_error(value->span, "patterns may only match literals and attribute lookups");
  }
  if (!is_number(*value) || !(at(T::Plus) || at(T::Minus))) return value;
  const auto op = advance().kind == T::Plus ? BinaryOperator::Add : BinaryOperator::Sub;
  const Expr* imaginary = atom();
  if (!imaginary->is<FloatLiteral>() || !imaginary->as<FloatLiteral>().is_imaginary) {
    throw syntax_error(imaginary->span, "imaginary number required in complex literal");
  }
  return make<Binary>(begin, op, value, imaginary);
}

/// Passes the closing bracket, but not the colon or guard after a sequence without brackets.
const Pattern* Parser::sequence_pattern(uint32_t begin, const Pattern* first, T closer) {
  std::vector<const Pattern*> items{first};
  bool has_star = first->is<StarPattern>();
  while (accept(T::Comma) && !at(closer) && !at(T::If)) {
    items.push_back(pattern_or_star());
    if (items.back()->is<StarPattern>() && std::exchange(has_star, true)) {
      throw syntax_error(items.back()->span, "multiple starred names in sequence pattern");
    }
  }
  if (closer != T::Colon) expect(closer);
  return make<SequencePattern>(begin, items);
}

const Pattern* Parser::bracketed_pattern() {
  const uint32_t begin = here();
  const T closer = closer_of(advance().kind);
  if (accept(closer)) return make<SequencePattern>(begin, Patterns{});
  const Pattern* first = pattern_or_star();
  if (!first->is<StarPattern>() && closer == T::RightParen && accept(closer)) return first;
  return sequence_pattern(begin, first, closer);
}

const Pattern* Parser::mapping_pattern() {
  const uint32_t begin = advance().begin;
  std::vector<const Expr*> keys;
  std::vector<const Pattern*> values;
  Identifier rest;
  for (bool more = !at(T::RightBrace); more && rest.empty(); more = continues_list(T::RightBrace)) {
    if (accept(T::StarStar)) {
      rest = identifier();
    } else {
      keys.push_back(pattern_value());
      expect(T::Colon);
      values.push_back(pattern());
    }
  }
  expect(T::RightBrace);
  return make<MappingPattern>(begin, keys, values, rest);
}

const Pattern* Parser::class_pattern(uint32_t begin, const Expr* type) {
  std::vector<const Pattern*> positional;
  std::vector<Identifier> keyword_names;
  std::vector<const Pattern*> keyword_values;
  for (bool more = !at(T::RightParen); more; more = continues_list(T::RightParen)) {
    if (at(T::Name) && peek(1).kind == T::Equal) {
      keyword_names.push_back(identifier());
      advance();
      keyword_values.push_back(pattern());
    } else if (keyword_names.empty()) {
      positional.push_back(pattern());
    } else {
      throw syntax_error(span_of(peek()), "positional patterns follow keyword patterns");
    }
  }
  advance();
  return make<ClassPattern>(begin, type, positional, keyword_names, keyword_values);
}

}  // namespace kp::syntax
