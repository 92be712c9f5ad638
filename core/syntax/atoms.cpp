// Names, literals, f-strings, displays and comprehensions.

#include "syntax/grammar.h"

namespace kp::syntax {

const Expr* Parser::atom() {
  const Span span = span_of(peek());
  const auto constant = [&](Constant::Value value) {
    advance();
    return make<Constant>(span.begin, value);
  };
  switch (peek().kind) {
    case T::Name: advance(); return make<Name>(span.begin, name_at(span));
    case T::Number: advance(); return make_number(arena_, span);
    case T::String:
    case T::FStringStart: return strings();
    case T::None: return constant(Constant::Value::None);
    case T::True: return constant(Constant::Value::True);
    case T::False: return constant(Constant::Value::False);
    case T::Ellipsis: return constant(Constant::Value::Ellipsis);
    case T::LeftParen: return parenthesised();
    case T::LeftBracket: return list_display();
    case T::LeftBrace: return brace_display();
    default: throw expected("an expression");
  }
}

/// After an item: passes its comma, and stops at the closing bracket if no other item follows.
bool Parser::continues_list(T closer) {
  if (accept(T::Comma) || at(closer)) return !at(closer);
  if (at(T::Error) || !(at_expression() || at(T::StarStar))) {
    throw expected(kp::format("',' or '{}'", spelling(closer)));
  }
  throw syntax_error(span_of(previous()), "invalid syntax. Perhaps you forgot a comma?")
      .help(kp::format("put a comma or an operator between `{}` and `{}`",
                       span_of(previous()).text(), span_of(peek()).text()));
}

std::vector<const Expr*> Parser::display_items(const Expr* first, T closer) {
  std::vector<const Expr*> items{first};
  while (continues_list(closer)) items.push_back(star_named_expression());
  advance();
  return items;
}

const Expr* Parser::closed(Expr* display, T closer) {
  expect(closer);
  display->span.end = previous().end;
  return display;
}

const Expr* Parser::parenthesised() {
  const uint32_t begin = advance().begin;
  if (accept(T::RightParen)) return make<Tuple>(begin, Exprs{});
  const Expr* first = at(T::Yield) ? yield_expression() : star_named_expression();
  if (at_comprehension()) {
    return closed(comprehension(begin, Comprehension::Form::Generator, nullptr, first),
                  T::RightParen);
  }
  if (!accept(T::RightParen)) return make<Tuple>(begin, display_items(first, T::RightParen));
  if (first->is<Starred>()) throw syntax_error(first->span, "cannot use starred expression here");
  return first;
}

const Expr* Parser::list_display() {
  const uint32_t begin = advance().begin;
  if (accept(T::RightBracket)) return make<ListDisplay>(begin, Exprs{});
  const Expr* first = star_named_expression();
  if (!at_comprehension()) return make<ListDisplay>(begin, display_items(first, T::RightBracket));
  return closed(comprehension(begin, Comprehension::Form::List, nullptr, first), T::RightBracket);
}

const Expr* Parser::brace_display() {
  const uint32_t begin = advance().begin;
  if (accept(T::RightBrace)) return make<DictDisplay>(begin, List<DictItem>{});
  if (at(T::StarStar)) return dict_display(begin, nullptr);
  const Expr* first = star_named_expression();
  if (at(T::Colon) && !first->is<Starred>()) return dict_display(begin, first);
  if (!at_comprehension()) return make<SetDisplay>(begin, display_items(first, T::RightBrace));
  return closed(comprehension(begin, Comprehension::Form::Set, nullptr, first), T::RightBrace);
}

const Expr* Parser::dict_display(uint32_t begin, const Expr* first_key) {
  const auto item = [&](const Expr* key) -> DictItem {
    expect(key ? T::Colon : T::StarStar);
    return {key, key ? expression() : bitwise_or()};
  };
  std::vector<DictItem> items{item(first_key)};
  if (first_key && at_comprehension()) {
    return closed(comprehension(begin, Comprehension::Form::Dict, first_key, items[0].value),
                  T::RightBrace);
  }
  while (continues_list(T::RightBrace))
    items.push_back(item(at(T::StarStar) ? nullptr : expression()));
  advance();
  return make<DictDisplay>(begin, items);
}

Comprehension* Parser::comprehension(uint32_t begin, Comprehension::Form form, const Expr* key,
                                     const Expr* element) {
  if (element->is<Starred>()) {
    throw syntax_error(element->span, "iterable unpacking cannot be used in comprehension");
  }
  std::vector<ForClause> clauses;
  while (at_comprehension()) {
    if (clauses.size() == kMaxBlockDepth) {
      throw syntax_error(span_of(peek()), "too many nested loops")
          .help(kp::format("the limit is {}; use `itertools.product`", kMaxBlockDepth));
    }
    expect(T::For);
    ForClause clause{.target = loop_target(), .iterable = disjunction()};
    std::vector<const Expr*> conditions;
    while (accept(T::If)) conditions.push_back(disjunction());
    clause.conditions = keep(conditions);
    clauses.push_back(clause);
  }
  // Only the first iterable is evaluated in the enclosing function.
  const Span outer = clauses[0].iterable->span;
  if (const Expr* yield = context_.last_yield;
      yield && yield->span.begin >= begin &&
      (yield->span.begin < outer.begin || yield->span.end > outer.end)) {
    report(syntax_error(yield->span, "'yield' inside a comprehension"));
  }
  return make<Comprehension>(begin, form, key, element, clauses);
}

const Expr* Parser::strings() {
  const uint32_t begin = here();
  const bool is_bytes = string_style(span_of(peek()).text()).is_bytes;
  bool is_formatted = false;
  StringParts string;
  while (at(T::String) || at(T::FStringStart)) {
    const Span span = span_of(advance());
    const StringStyle style = string_style(span.text());
    if (style.is_bytes != is_bytes)
      throw syntax_error(span, "cannot mix bytes and nonbytes literals");
    if (style.is_formatted) {
      is_formatted = true;
      formatted_parts(string, style);
      if (!accept(T::FStringEnd)) throw unexpected();
    } else {
      const auto quotes = static_cast<uint32_t>(style.quotes.size());
      append_string_value(string.text, code_,
                          {&file_, span.begin + style.prefix_size + quotes, span.end - quotes},
                          style);
    }
  }
  if (is_formatted) return joined(string, begin);
  if (is_bytes) return make<BytesLiteral>(begin, arena_.copy(string.text));
  return make<StringLiteral>(begin, arena_.copy(string.text));
}

void Parser::formatted_parts(StringParts& string, const StringStyle& style) {
  while (true) {
    if (at(T::LeftBrace)) {
      formatted_field(string, style);
    } else if (at(T::FStringText)) {
      append_string_value(string.text, code_, span_of(advance()), style);
    } else {
      return;
    }
  }
}

void Parser::formatted_field(StringParts& string, const StringStyle& style) {
  const auto nesting = nest();
  const uint32_t begin = advance().begin;
  const Expr* value = assigned_value();
  const bool shows_source = accept(T::Equal);
  if (shows_source) string.text += Span{&file_, begin + 1, here()}.text();
  flush_text(string, begin);

  char conversion = shows_source && !at(T::Colon) ? 'r' : '\0';
  if (accept(T::Bang)) {
    if (!at_word("r") && !at_word("s") && !at_word("a"))
      throw expected("'r', 's' or 'a' after '!'");
    conversion = span_of(advance()).text()[0];
  }
  const Expr* spec = nullptr;
  if (accept(T::Colon)) {
    const uint32_t spec_begin = here();
    StringParts parts;
    formatted_parts(parts, style);
    spec = parts.parts.empty() ? make<StringLiteral>(spec_begin, arena_.copy(parts.text))
                               : joined(parts, spec_begin);
  }
  expect(T::RightBrace);
  string.parts.push_back(make<FormattedValue>(begin, value, conversion, spec));
}

void Parser::flush_text(StringParts& string, uint32_t begin) {
  if (!string.text.empty())
    string.parts.push_back(make<StringLiteral>(begin, arena_.copy(string.text)));
  string.text.clear();
}

const Expr* Parser::joined(StringParts& string, uint32_t begin) {
  flush_text(string, begin);
  return make<FString>(begin, string.parts);
}

}  // namespace kp::syntax
