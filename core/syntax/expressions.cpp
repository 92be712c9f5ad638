// Operators, calls, subscripts and assignment targets.

#include "syntax/grammar.h"

namespace kp::syntax {
namespace {

// clang-format off
enum Precedence : uint8_t {
  kNone, kOr, kAnd, kNot, kComparison, kBitOr, kBitXor, kBitAnd, kShift, kSum, kProduct, kUnary,
  kPower,
};
// clang-format on

Precedence infix_precedence(TokenKind kind) {
  using enum TokenKind;
  switch (kind) {
    case Or: return kOr;
    case And: return kAnd;
    case In:
    case Is:
    case Not: return kComparison;
    case Pipe: return kBitOr;
    case Caret: return kBitXor;
    case Ampersand: return kBitAnd;
    case LeftShift:
    case RightShift: return kShift;
    case Plus:
    case Minus: return kSum;
    case StarStar: return kPower;
    default:
      if (in_range(kind, Star, Percent)) return kProduct;
      return in_range(kind, EqualEqual, GreaterEqual) ? kComparison : kNone;
  }
}

}  // namespace

bool Parser::at_expression() const {
  switch (peek().kind) {
    case T::Await:
    case T::Lambda:
    case T::Not:
    case T::Ellipsis:
    case T::Tilde:
    case T::Plus:
    case T::Minus:
    case T::Star: return true;
    default:
      return in_range(peek().kind, T::Error, T::FStringStart) ||
             in_range(peek().kind, T::False, T::True) || is_opener(peek().kind);
  }
}

const Expr* Parser::assigned_value() {
  return at(T::Yield) ? yield_expression() : star_expressions();
}

/// One item, or a tuple without brackets.
const Expr* Parser::tuple_of(const Expr* (Parser::*item)()) {
  const uint32_t begin = here();
  const Expr* first = (this->*item)();
  if (!at(T::Comma)) {
    if (first->is<Starred>()) {
      throw syntax_error(first->span, "can't use starred expression here")
          .help("a starred item belongs in a list, a tuple or a call");
    }
    return first;
  }
  std::vector<const Expr*> items{first};
  while (accept(T::Comma) && at_expression()) items.push_back((this->*item)());
  return make<Tuple>(begin, items);
}

const Expr* Parser::star_expression() { return at(T::Star) ? starred() : expression(); }

const Expr* Parser::star_named_expression() { return at(T::Star) ? starred() : named_expression(); }

const Expr* Parser::starred() {
  const uint32_t begin = advance().begin;
  return make<Starred>(begin, bitwise_or());
}

const Expr* Parser::named_expression() {
  const Expr* value = expression();
  if (!accept(T::Walrus)) return value;
  if (!value->is<Name>()) {
    throw syntax_error(value->span,
                       kp::format("cannot use assignment expressions with {}", describe(*value)));
  }
  return make<NamedExpr>(value->span.begin, &value->as<Name>(), expression());
}

const Expr* Parser::expression() {
  if (at(T::Lambda)) return lambda();
  const uint32_t begin = here();
  const Expr* value = disjunction();
  if (!accept(T::If)) return value;
  const auto nesting = nest();
  const Expr* test = disjunction();
  if (!accept(T::Else)) throw expected("'else' after 'if' expression");
  return make<Conditional>(begin, test, value, expression());
}

const Expr* Parser::optional_expression(T introducer) {
  return accept(introducer) ? expression() : nullptr;
}

const Expr* Parser::lambda() {
  const auto nesting = nest();
  const uint32_t begin = advance().begin;
  const std::vector<Parameter> signature = parameters(T::Colon);
  const Override context(context_, {.in_function = true});
  return make<Lambda>(begin, signature, expression());
}

const Expr* Parser::yield_expression() {
  const Span keyword = span_of(advance());
  if (!context_.in_function) report(syntax_error(keyword, "'yield' outside function"));
  if (accept(T::From)) return context_.last_yield = make<YieldFrom>(keyword.begin, expression());
  return context_.last_yield =
             make<Yield>(keyword.begin, at_expression() ? star_expressions() : nullptr);
}

const Expr* Parser::disjunction() { return operation(kOr); }

const Expr* Parser::bitwise_or() { return operation(kBitOr); }

const Expr* Parser::operation(int least_precedence) {
  const auto nesting = nest();
  const uint32_t begin = here();
  const Expr* left = prefix_operation(least_precedence);
  while (true) {
    const Precedence precedence = infix_precedence(peek().kind);
    if (precedence < least_precedence) return left;
    if (precedence == kComparison) {
      left = comparison_chain(begin, left);
    } else if (precedence < kComparison) {
      left = boolean_chain(begin, left);
    } else {
      const auto op = static_cast<BinaryOperator>(distance(T::Plus, advance().kind));
      left =
          make<Binary>(begin, op, left, operation(precedence == kPower ? kUnary : precedence + 1));
    }
  }
}

const Expr* Parser::prefix_operation(int least_precedence) {
  const uint32_t begin = here();
  if (least_precedence <= kNot && accept(T::Not)) {
    return make<Unary>(begin, UnaryOperator::Not, operation(kNot));
  }
  if (accept(T::Minus)) return make<Unary>(begin, UnaryOperator::Minus, operation(kUnary));
  if (accept(T::Plus)) return make<Unary>(begin, UnaryOperator::Plus, operation(kUnary));
  if (accept(T::Tilde)) return make<Unary>(begin, UnaryOperator::Invert, operation(kUnary));
  return primary();
}

const Expr* Parser::boolean_chain(uint32_t begin, const Expr* first) {
  const T keyword = peek().kind;
  std::vector<const Expr*> operands{first};
  while (accept(keyword)) operands.push_back(operation(infix_precedence(keyword) + 1));
  return make<BoolOp>(begin, keyword == T::And, operands);
}

const Expr* Parser::comparison_chain(uint32_t begin, const Expr* first) {
  std::vector<Comparison> comparisons;
  while (infix_precedence(peek().kind) == kComparison) {
    CompareOperator op = CompareOperator::In;
    if (accept(T::Is)) {
      op = accept(T::Not) ? CompareOperator::IsNot : CompareOperator::Is;
    } else if (accept(T::Not)) {
      expect(T::In);
      op = CompareOperator::NotIn;
    } else if (!accept(T::In)) {
      op = static_cast<CompareOperator>(distance(T::EqualEqual, advance().kind));
    }
    comparisons.push_back({op, bitwise_or()});
  }
  return make<Compare>(begin, first, comparisons);
}

const Expr* Parser::primary() {
  const uint32_t begin = here();
  const Expr* value = atom();
  while (true) {
    if (accept(T::Dot)) {
      value = make<Attribute>(begin, value, identifier("an attribute's name"));
    } else if (accept(T::LeftParen)) {
      const Arguments given = arguments();
      value = make<Call>(begin, value, given.positional, given.keywords);
    } else if (accept(T::LeftBracket)) {
      const uint32_t index_begin = here();
      std::vector<const Expr*> items{subscript_item()};
      const bool is_tuple = at(T::Comma) || items[0]->is<Starred>();
      while (continues_list(T::RightBracket)) items.push_back(subscript_item());
      const Expr* index = is_tuple ? make<Tuple>(index_begin, items) : items[0];
      advance();
      value = make<Subscript>(begin, value, index);
    } else {
      return value;
    }
  }
}

const Expr* Parser::subscript_item() {
  if (at(T::Star)) return starred();
  const uint32_t begin = here();
  const Expr* start = at(T::Colon) ? nullptr : named_expression();
  if (!accept(T::Colon)) return start;
  const Expr* stop = at_expression() ? expression() : nullptr;
  const Expr* step = accept(T::Colon) && at_expression() ? expression() : nullptr;
  return make<Slice>(begin, start, stop, step);
}

/// Reads from after the opening parenthesis to after the closing one.
Parser::Arguments Parser::arguments() {
  Arguments given;
  for (bool more = !at(T::RightParen); more; more = continues_list(T::RightParen)) {
    if (at(T::StarStar) || (at(T::Name) && peek(1).kind == T::Equal)) {
      keyword_argument(given);
    } else {
      positional_argument(given);
    }
  }
  advance();
  return given;
}

void Parser::keyword_argument(Arguments& given) {
  check_named_count(given.keywords.size(), "keyword arguments");
  const Identifier name = at(T::Name) ? identifier() : Identifier{.span = span_of(peek())};
  advance();
  const auto is_repeat = [&](const Keyword& other) { return other.name.text == name.text; };
  if (!name.empty() && std::any_of(given.keywords.begin(), given.keywords.end(), is_repeat)) {
    report(syntax_error(name.span, kp::format("keyword argument repeated: {}", name.text)));
  }
  given.keywords.push_back({name, expression()});
}

void Parser::positional_argument(Arguments& given) {
  const uint32_t begin = here();
  const Expr* value = accept(T::Star) ? make<Starred>(begin, expression()) : named_expression();
  if (at_comprehension()) {
    value = comprehension(begin, Comprehension::Form::Generator, nullptr, value);
    if (!given.positional.empty() || !given.keywords.empty() || at(T::Comma)) {
      report(syntax_error(value->span, "generator expression must be parenthesized"));
    }
  }
  if (at(T::Equal)) {
    throw syntax_error(value->span, "a keyword argument's name must be a plain name")
        .help("to compare, write `==`");
  }
  if (!given.keywords.empty() && (!value->is<Starred>() || given.keywords.back().name.empty())) {
    report(syntax_error(value->span, "positional argument follows keyword argument")
               .help("pass it by keyword too, or move it before the keyword arguments"));
  }
  given.positional.push_back(value);
}

/// Stops short of comparisons, so that it leaves the `in` of a loop alone.
const Expr* Parser::target_item() { return at(T::Star) ? starred() : bitwise_or(); }

const Expr* Parser::loop_target() {
  const Expr* target = tuple_of(&Parser::target_item);
  expect(T::In);
  check_target(*target);
  return target;
}

void Parser::check_target(const Expr& target, std::string_view action) {
  if (target.is<Name>() || target.is<Attribute>() || target.is<Subscript>()) return;
  if (!target.is<Tuple>() && !target.is<ListDisplay>()) {
    throw syntax_error(target.span, kp::format("cannot {} {}", action, describe(target)))
        .help(previous().kind == T::Equal ? "to compare, write `==`" : "");
  }
  int stars = 0;
  for (const Expr* item :
       target.is<Tuple>() ? target.as<Tuple>().items : target.as<ListDisplay>().items) {
    const bool unpacks = item->is<Starred>() && action != "delete";
    if (unpacks && ++stars > 1) {
      throw syntax_error(item->span, "multiple starred expressions in assignment");
    }
    check_target(unpacks ? *item->as<Starred>().value : *item, action);
  }
}

}  // namespace kp::syntax
