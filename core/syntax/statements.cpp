// Statements that hold no block.

#include "syntax/grammar.h"

namespace kp::syntax {
namespace {

void check_single_target(const Expr& target, std::string_view use) {
  if (target.is<Name>() || target.is<Attribute>() || target.is<Subscript>()) return;
  throw syntax_error(target.span,
                     kp::format("'{}' is an illegal target for {}", describe(target), use));
}

}  // namespace

void Parser::simple_statements(std::vector<const Stmt*>& body) {
  do {
    body.push_back(simple_statement());
  } while (accept(T::Semicolon) && !at(T::Newline));
  if (!accept(T::Newline)) throw unexpected();
}

const Stmt* Parser::simple_statement() {
  const uint32_t begin = here();
  if (at(T::Return) || at(T::Break) || at(T::Continue)) return jump();
  if (at(T::Del)) return deletion();
  if (at(T::Import)) return import_modules();
  if (at(T::From)) return import_from();
  if (at_word("type") && peek(1).kind == T::Name) return type_alias();
  if (accept(T::Pass)) return make<Pass>(begin);
  if (accept(T::Global)) return make<Global>(begin, names());
  if (accept(T::Nonlocal)) return make<Nonlocal>(begin, names());
  if (accept(T::Raise)) {
    const Expr* exception = at_expression() ? expression() : nullptr;
    return make<Raise>(begin, exception, exception ? optional_expression(T::From) : nullptr);
  }
  if (accept(T::Assert)) {
    const Expr* test = expression();
    return make<Assert>(begin, test, optional_expression(T::Comma));
  }
  return expression_statement();
}

const Stmt* Parser::expression_statement() {
  const uint32_t begin = here();
  const Expr* first = assigned_value();
  if (at(T::Equal)) return assignment(begin, first);
  if (accept(T::Colon)) {
    if (at(T::Newline)) {
      throw syntax_error(first->span, "invalid syntax")
          .help("only a line that starts with a keyword, such as `if` or `def`, ends with a colon");
    }
    check_single_target(*first, "annotation");
    const Expr* annotation = expression();
    return make<AnnAssign>(begin, first, annotation, accept(T::Equal) ? assigned_value() : nullptr);
  }
  if (!in_range(peek().kind, T::PlusEqual, T::CaretEqual)) return make<ExprStmt>(begin, first);
  check_single_target(*first, "augmented assignment");
  const auto op = static_cast<BinaryOperator>(distance(T::PlusEqual, advance().kind));
  return make<AugAssign>(begin, first, op, assigned_value());
}

const Stmt* Parser::assignment(uint32_t begin, const Expr* first) {
  std::vector<const Expr*> targets;
  const Expr* value = first;
  while (accept(T::Equal)) {
    check_target(*value);
    targets.push_back(value);
    if (at(T::Newline)) {
      report(expected("a value"));
      value = make<ErrorExpr>(here());
    } else {
      value = assigned_value();
    }
  }
  return make<Assign>(begin, targets, value);
}

const Stmt* Parser::jump() {
  const Token& keyword = advance();
  const bool is_return = keyword.kind == T::Return;
  if (!(is_return ? context_.in_function : context_.in_loop)) {
    report(syntax_error(span_of(keyword), kp::format("'{}' outside {}", spelling(keyword.kind),
                                                     is_return ? "function" : "loop"))
               .help("check this line's indentation"));
  }
  if (is_return) return make<Return>(keyword.begin, at_expression() ? star_expressions() : nullptr);
  if (keyword.kind == T::Break) return make<Break>(keyword.begin);
  return make<Continue>(keyword.begin);
}

const Stmt* Parser::deletion() {
  const uint32_t begin = advance().begin;
  std::vector<const Expr*> targets;
  do {
    targets.push_back(target_item());
    check_target(*targets.back(), "delete");
  } while (accept(T::Comma) && at_expression());
  return make<Delete>(begin, targets);
}

const Stmt* Parser::import_modules() {
  const uint32_t begin = advance().begin;
  std::vector<ImportName> modules;
  do {
    modules.push_back({dotted_name(), optional_alias()});
  } while (accept(T::Comma));
  if (at(T::From)) throw unexpected().help("write `from module import name`");
  return make<Import>(begin, modules);
}

const Stmt* Parser::import_from() {
  const uint32_t begin = advance().begin;
  int level = 0;
  while (at(T::Dot) || at(T::Ellipsis)) level += advance().kind == T::Dot ? 1 : 3;
  const Identifier module = level > 0 && at(T::Import) ? Identifier{} : dotted_name();
  expect(T::Import);
  std::vector<ImportName> imported;
  if (accept(T::Star)) {
    imported.push_back({{"*", span_of(previous())}});
    if (context_.in_function) {
      report(syntax_error(span_of(previous()), "import * only allowed at module level"));
    }
  } else {
    const bool is_parenthesised = accept(T::LeftParen);
    do {
      imported.push_back({identifier("a name to import"), optional_alias()});
    } while (is_parenthesised ? continues_list(T::RightParen) : accept(T::Comma));
    if (is_parenthesised) advance();
  }
  return make<ImportFrom>(begin, level, module, imported);
}

Identifier Parser::dotted_name() {
  const uint32_t begin = here();
  std::string text(identifier("a module's name").text);
  while (accept(T::Dot)) text.append(".").append(identifier("a module's name").text);
  return {arena_.copy(text), span_from(begin)};
}

Identifier Parser::optional_alias() { return accept(T::As) ? identifier() : Identifier{}; }

std::vector<Identifier> Parser::names() {
  std::vector<Identifier> list{identifier()};
  while (accept(T::Comma)) list.push_back(identifier());
  return list;
}

const Stmt* Parser::type_alias() {
  const uint32_t begin = advance().begin;
  const Identifier name = identifier();
  const std::vector<TypeParameter> generics = type_parameters();
  expect(T::Equal);
  return make<TypeAlias>(begin, name, generics, expression());
}

}  // namespace kp::syntax
