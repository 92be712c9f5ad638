// Statements that hold blocks, and recovery from a faulty statement.

#include "syntax/grammar.h"

namespace kp::syntax {

void Parser::statement(std::vector<const Stmt*>& body) {
  const uint32_t begin = here();
  const size_t first_token = next_;
  if (at(T::Indent)) {
    report(peek(1).kind == T::Error ? Error(tokens_.faults[peek(1).fault])
                                    : Error("IndentationError", "unexpected indent")
                                          .help("line this up with the statement before it")
                                          .at(span_of(peek())));
    return body.push_back(make<ErrorStmt>(begin, indented_statements()));
  }
  try {
    if (const Stmt* compound = compound_statement()) return body.push_back(compound);
    simple_statements(body);
  } catch (Error& fault) {
    report(std::move(fault));
    const bool at_next_line = next_ > first_token &&
                              in_range(previous().kind, T::Newline, T::Dedent) &&
                              in_range(peek().kind, T::End, T::Dedent);
    body.push_back(at_next_line ? make<ErrorStmt>(begin, Block{}) : recover(begin));
  }
}

/// Skips the rest of a faulty line. If it heads a block, that is still read, with the clauses that
/// follow, in a context that allows anything, since the line may have begun a function or a loop.
const Stmt* Parser::recover(uint32_t begin) {
  const Override context(context_, {.in_function = true, .in_loop = true});
  std::vector<const Stmt*> body;
  do {
    while (!at(T::End) && !accept(T::Newline)) advance();
    if (!at(T::Indent)) continue;
    const Block nested = indented_statements();
    body.insert(body.end(), nested.begin(), nested.end());
  } while (at(T::Elif) || at(T::Else) || at(T::Except) || at(T::Finally));
  return make<ErrorStmt>(begin, body);
}

/// Null if none starts here.
const Stmt* Parser::compound_statement() {
  switch (peek().kind) {
    case T::If: return if_statement();
    case T::While: return while_statement();
    case T::For: return for_statement();
    case T::With: return with_statement();
    case T::Try: return try_statement();
    case T::At:
    case T::Def:
    case T::Class: return definition();
    case T::Elif:
    case T::Else:
    case T::Except:
    case T::Finally:
      throw unexpected(kp::format(": this '{}' follows no '{}' block", spelling(peek().kind),
                                  at(T::Elif) || at(T::Else) ? "if" : "try"))
          .help("line it up with the statement that it belongs to");
    default: return at_match_statement() ? match_statement() : nullptr;
  }
}

Block Parser::indented_statements() {
  if (block_depth_ >= kMaxBlockDepth) {
    report(
        Error("IndentationError", "too many levels of indentation")
            .help(kp::format("the limit is {}; move inner blocks into functions", kMaxBlockDepth))
            .at(span_of(peek())));
    skip_indented();
    return {};
  }
  const Override depth(block_depth_, block_depth_ + 1);
  advance();
  std::vector<const Stmt*> body;
  while (!at(T::End) && !accept(T::Dedent)) statement(body);
  return keep(body);
}

void Parser::skip_indented() {
  int depth = 0;
  do {
    depth += at(T::Indent) - at(T::Dedent);
    advance();
  } while (depth > 0);
}

void Parser::expect_colon(const Token& keyword) {
  if (accept(T::Colon)) return;
  if (keyword.kind == T::Else && at(T::If))
    throw expected("':'").help("write `elif` for `else if`");
  if (!at(T::Newline)) throw expected("':'");
  report(syntax_error(span_from(previous().end), "expected ':'")
             .help(kp::format("end this `{}` line with a colon", span_of(keyword).text())));
}

/// A colon and what follows it.
Block Parser::block(const Token& keyword) {
  expect_colon(keyword);
  if (!accept(T::Newline)) {
    std::vector<const Stmt*> body;
    simple_statements(body);
    return keep(body);
  }
  if (at(T::Indent)) return indented_statements();
  const bool has_next_line = !at(T::Dedent) && !at(T::End);
  report(at(T::Error)
             ? unexpected()
             : error("IndentationError", "expected an indented block after '{}' on line {}",
                     span_of(keyword).text(), file_.position(keyword.begin).line)
                   .help("indent the block, or write `pass` for an empty one")
                   .at(span_of(has_next_line ? peek() : keyword)));
  return {};
}

Block Parser::loop_body(const Token& keyword) {
  const Override in_loop(context_.in_loop, true);
  return block(keyword);
}

Block Parser::optional_block(T keyword) { return at(keyword) ? block(advance()) : Block{}; }

const Expr* Parser::condition() {
  const Expr* test = named_expression();
  if (at(T::Equal)) {
    throw syntax_error(span_of(peek()), "invalid syntax: a condition cannot be an assignment")
        .help("to compare, write `==`");
  }
  return test;
}

const Stmt* Parser::if_statement() {
  const uint32_t begin = here();
  std::vector<Branch> branches;
  do {
    const Token& keyword = advance();
    branches.push_back({condition(), block(keyword)});
  } while (at(T::Elif));
  return make<If>(begin, branches, optional_block(T::Else));
}

const Stmt* Parser::while_statement() {
  const Token& keyword = advance();
  const Expr* test = condition();
  const Block body = loop_body(keyword);
  return make<While>(keyword.begin, test, body, optional_block(T::Else));
}

const Stmt* Parser::for_statement() {
  const Token& keyword = advance();
  const Expr* target = loop_target();
  const Expr* iterable = star_expressions();
  const Block body = loop_body(keyword);
  return make<For>(keyword.begin, target, iterable, body, optional_block(T::Else));
}

/// Tells `with (a as b, c):` from a context that merely starts with a parenthesis.
bool Parser::at_parenthesised_with_items() const {
  if (!at(T::LeftParen)) return false;
  bool lists_items = false;
  size_t ahead = 1;
  for (int depth = 1; depth > 0; ++ahead) {
    const T kind = peek(ahead).kind;
    if (kind == T::Newline || (depth == 1 && (kind == T::For || kind == T::Yield))) return false;
    lists_items |= depth == 1 && (kind == T::As || kind == T::Comma);
    depth += is_opener(kind) - is_closer(kind);
  }
  return lists_items && (peek(ahead).kind == T::Colon || peek(ahead).kind == T::Newline);
}

const Stmt* Parser::with_statement() {
  const Token& keyword = advance();
  const bool is_parenthesised = at_parenthesised_with_items() && accept(T::LeftParen);
  std::vector<WithItem> items;
  do {
    if (block_depth_ + items.size() > kMaxBlockDepth) {
      throw syntax_error(span_of(peek()), "too many nested contexts")
          .help(kp::format("the limit is {}, with the blocks around them", kMaxBlockDepth));
    }
    items.push_back({expression(), accept(T::As) ? bitwise_or() : nullptr});
    if (items.back().target) check_target(*items.back().target);
  } while (is_parenthesised ? continues_list(T::RightParen) : accept(T::Comma));
  if (is_parenthesised) advance();
  const Override depth(block_depth_, block_depth_ + static_cast<int>(items.size()) - 1);
  return make<With>(keyword.begin, items, block(keyword));
}

const Stmt* Parser::try_statement() {
  const Token& keyword = advance();
  const Block body = block(keyword);
  if (!at(T::Except) && !at(T::Finally)) {
    report(syntax_error(span_of(keyword), "expected 'except' or 'finally' block after this 'try'"));
  }
  std::vector<Handler> handlers;
  while (at(T::Except)) {
    if (!handlers.empty() && !handlers.back().type) {
      report(syntax_error(handlers.back().span, "default 'except:' must be last"));
    }
    handlers.push_back(handler());
  }
  const Block else_body = optional_block(T::Else);
  return make<Try>(keyword.begin, body, handlers, else_body, optional_block(T::Finally));
}

Handler Parser::handler() {
  const Token& keyword = advance();
  if (at(T::Star)) throw unsupported("`except*`").at(span_of(peek()));
  const Expr* type = at_expression() ? expression() : nullptr;
  if (at(T::Comma)) {
    throw syntax_error(span_of(peek()), "multiple exception types must be parenthesized");
  }
  const Identifier name = type ? optional_alias() : Identifier{};
  return {span_from(keyword.begin), type, name, block(keyword)};
}

const Stmt* Parser::definition() {
  std::vector<const Expr*> decorators;
  while (accept(T::At)) {
    decorators.push_back(named_expression());
    if (!accept(T::Newline)) throw unexpected();
  }
  if (at(T::Def)) return function_definition(decorators);
  if (at(T::Class)) return class_definition(decorators);
  if (at(T::Async) || at(T::Error)) throw unexpected();
  report(syntax_error(decorators.back()->span, "a decorator must be followed by 'def' or 'class'")
             .help("put the definition on the next line, with the same indentation"));
  return make<ErrorStmt>(decorators[0]->span.begin,
                         at(T::Indent) ? indented_statements() : Block{});
}

const Stmt* Parser::function_definition(const std::vector<const Expr*>& decorators) {
  const Token& keyword = advance();
  const Identifier name = identifier("the function's name");
  const std::vector<TypeParameter> generics = type_parameters();
  expect(T::LeftParen);
  const std::vector<Parameter> signature = parameters(T::RightParen);
  const Expr* returns = optional_expression(T::Arrow);
  const Override context(context_, {.in_function = true});
  return make<FunctionDef>(keyword.begin, decorators, name, generics, signature, returns,
                           block(keyword));
}

const Stmt* Parser::class_definition(const std::vector<const Expr*>& decorators) {
  const Token& keyword = advance();
  const Identifier name = identifier("the class's name");
  const std::vector<TypeParameter> generics = type_parameters();
  const Arguments bases = accept(T::LeftParen) ? arguments() : Arguments{};
  const Override context(context_, {});
  return make<ClassDef>(keyword.begin, decorators, name, generics, bases.positional, bases.keywords,
                        block(keyword));
}

/// Reads up to and past `closer`, which is a colon for a lambda.
std::vector<Parameter> Parser::parameters(T closer) {
  using enum Parameter::Kind;
  const bool allows_annotation = closer != T::Colon;
  std::vector<Parameter> list;
  Parameter::Kind kind = Ordinary;
  for (bool more = !at(closer); more; more = continues_list(closer)) {
    const Span span = span_of(peek());
    check_named_count(list.size(), "parameters");
    if (!list.empty() && list.back().kind == VarKeywords) {
      throw syntax_error(span, "parameters cannot follow the ** parameter");
    }
    if (accept(T::Slash)) {
      if (list.empty() || kind != Ordinary || list[0].kind != Ordinary) {
        throw syntax_error(span, "/ may appear once, after a parameter and ahead of *");
      }
      for (Parameter& earlier : list) earlier.kind = PositionalOnly;
    } else if (accept(T::Star)) {
      if (std::exchange(kind, KeywordOnly) == KeywordOnly)
        throw syntax_error(span, "* may appear only once");
      if (at(T::Name)) {
        list.push_back(parameter(VarArgs, allows_annotation));
      } else if (!at(T::Comma) || peek(1).kind != T::Name) {
        throw syntax_error(span, "named parameters must follow bare *");
      }
    } else {
      list.push_back(parameter(accept(T::StarStar) ? VarKeywords : kind, allows_annotation));
    }
  }
  advance();
  check_parameters(list);
  return list;
}

Parameter Parser::parameter(Parameter::Kind kind, bool allows_annotation) {
  Parameter result{kind, identifier("a parameter's name")};
  if (allows_annotation && accept(T::Colon)) {
    const uint32_t begin = here();
    result.annotation = kind == Parameter::Kind::VarArgs && at(T::Star)
                            ? make<Tuple>(begin, std::vector{starred()})
                            : expression();
  }
  if (kind != Parameter::Kind::VarArgs && kind != Parameter::Kind::VarKeywords) {
    result.default_value = optional_expression(T::Equal);
  }
  return result;
}

void Parser::check_parameters(const std::vector<Parameter>& list) {
  for (auto current = list.begin(); current != list.end(); ++current) {
    const Identifier& name = current->name;
    if (std::any_of(list.begin(), current,
                    [&](const Parameter& other) { return other.name.text == name.text; })) {
      report(syntax_error(name.span,
                          kp::format("duplicate argument '{}' in function definition", name.text)));
    }
    if (current != list.begin() && current->kind <= Parameter::Kind::Ordinary &&
        !current->default_value && current[-1].default_value) {
      report(syntax_error(name.span, "parameter without a default follows parameter with a default")
                 .help(kp::format("give `{}` a default too, or move it earlier", name.text)));
    }
  }
}

std::vector<TypeParameter> Parser::type_parameters() {
  using enum TypeParameter::Kind;
  std::vector<TypeParameter> list;
  if (!accept(T::LeftBracket)) return list;
  do {
    const auto kind = accept(T::Star) ? TypeVarTuple : accept(T::StarStar) ? ParamSpec : TypeVar;
    list.push_back(
        {kind, identifier(), optional_expression(T::Colon), optional_expression(T::Equal)});
  } while (continues_list(T::RightBracket));
  advance();
  return list;
}

}  // namespace kp::syntax
