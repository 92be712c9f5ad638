#include "syntax/ast.h"

namespace kp::syntax {

std::string_view spelling(UnaryOperator op) {
  constexpr std::string_view kSpellings[] = {"+", "-", "~", "not"};
  return kSpellings[static_cast<int>(op)];
}

std::string_view spelling(BinaryOperator op) {
  constexpr std::string_view kSpellings[] = {"+",  "-",  "*",  "@", "/", "//", "%",
                                             "**", "<<", ">>", "&", "|", "^"};
  return kSpellings[static_cast<int>(op)];
}

std::string_view spelling(CompareOperator op) {
  constexpr std::string_view kSpellings[] = {"==", "!=", "<",      "<=", ">",
                                             ">=", "is", "is not", "in", "not in"};
  return kSpellings[static_cast<int>(op)];
}

std::string_view describe(const Expr& expression) {
  switch (expression.kind) {
    case ExprKind::Name: return "name";
    case ExprKind::Constant: {
      constexpr std::string_view kNames[] = {"None", "True", "False", "ellipsis"};
      return kNames[static_cast<int>(expression.as<Constant>().value)];
    }
    case ExprKind::IntLiteral:
    case ExprKind::FloatLiteral:
    case ExprKind::StringLiteral:
    case ExprKind::BytesLiteral: return "literal";
    case ExprKind::FString:
    case ExprKind::FormattedValue: return "f-string expression";
    case ExprKind::Tuple: return "tuple";
    case ExprKind::ListDisplay: return "list";
    case ExprKind::SetDisplay: return "set display";
    case ExprKind::DictDisplay: return "dict literal";
    case ExprKind::Comprehension: {
      constexpr std::string_view kNames[] = {"list comprehension", "set comprehension",
                                             "dict comprehension", "generator expression"};
      return kNames[static_cast<int>(expression.as<Comprehension>().form)];
    }
    case ExprKind::Compare: return "comparison";
    case ExprKind::Conditional: return "conditional expression";
    case ExprKind::NamedExpr: return "named expression";
    case ExprKind::Lambda: return "lambda";
    case ExprKind::Attribute: return "attribute";
    case ExprKind::Subscript: return "subscript";
    case ExprKind::Slice: return "slice";
    case ExprKind::Call: return "function call";
    case ExprKind::Starred: return "starred expression";
    case ExprKind::Yield:
    case ExprKind::YieldFrom: return "yield expression";
    case ExprKind::Unary:
    case ExprKind::Binary:
    case ExprKind::BoolOp:
    case ExprKind::ErrorExpr: break;
  }
  return "expression";
}

const StringLiteral* docstring(Block body) {
  const auto* first = body.empty() ? nullptr : body[0]->try_as<ExprStmt>();
  return first ? first->value->try_as<StringLiteral>() : nullptr;
}

}  // namespace kp::syntax
