#pragma once

#include "syntax/ast.h"

/// The steps that every walk over a tree takes alike.
namespace kp::syntax {

/// Calls `visit(expression)` on each expression directly inside `node`, in the order of the text.
/// It gives none of a lambda or a comprehension, which have scopes of their own, nor the target of
/// a `:=`.
template <typename Visit>
void for_each_operand(const Expr& node, const Visit& visit) {
  const auto each = [&](Exprs operands) {
    for (const Expr* operand : operands) visit(*operand);
  };
  const auto those = [&](auto... operands) {
    ((operands != nullptr ? visit(*operands) : void()), ...);
  };
  switch (node.kind) {
    case ExprKind::FString: return each(node.as<FString>().parts);
    case ExprKind::FormattedValue:
      return those(node.as<FormattedValue>().value, node.as<FormattedValue>().spec);
    case ExprKind::Tuple: return each(node.as<Tuple>().items);
    case ExprKind::ListDisplay: return each(node.as<ListDisplay>().items);
    case ExprKind::SetDisplay: return each(node.as<SetDisplay>().items);
    case ExprKind::DictDisplay:
      for (const DictItem& item : node.as<DictDisplay>().items) those(item.key, item.value);
      return;
    case ExprKind::Unary: return those(node.as<Unary>().operand);
    case ExprKind::Binary: return those(node.as<Binary>().left, node.as<Binary>().right);
    case ExprKind::BoolOp: return each(node.as<BoolOp>().operands);
    case ExprKind::Compare:
      those(node.as<Compare>().left);
      for (const Comparison& comparison : node.as<Compare>().comparisons) those(comparison.right);
      return;
    case ExprKind::Conditional: {
      const auto& choice = node.as<Conditional>();
      return those(choice.if_true, choice.condition, choice.if_false);
    }
    case ExprKind::NamedExpr: return those(node.as<NamedExpr>().value);
    case ExprKind::Attribute: return those(node.as<Attribute>().object);
    case ExprKind::Subscript: return those(node.as<Subscript>().object, node.as<Subscript>().index);
    case ExprKind::Slice:
      return those(node.as<Slice>().start, node.as<Slice>().stop, node.as<Slice>().step);
    case ExprKind::Call:
      those(node.as<Call>().callee);
      each(node.as<Call>().arguments);
      for (const Keyword& keyword : node.as<Call>().keywords) those(keyword.value);
      return;
    case ExprKind::Starred: return those(node.as<Starred>().value);
    case ExprKind::Yield: return those(node.as<Yield>().value);
    case ExprKind::YieldFrom: return those(node.as<YieldFrom>().value);
    case ExprKind::Name:
    case ExprKind::Constant:
    case ExprKind::IntLiteral:
    case ExprKind::FloatLiteral:
    case ExprKind::StringLiteral:
    case ExprKind::BytesLiteral:
    case ExprKind::Comprehension:
    case ExprKind::Lambda:
    case ExprKind::ErrorExpr: return;
  }
}

/// Calls `visit(expression)` on each expression, and `bind(identifier)` on each name that is
/// captured, at any depth of the pattern. An identifier is empty for `_`.
template <typename Visit, typename Bind>
void for_each_part(const Pattern& node, const Visit& visit, const Bind& bind) {
  const auto each = [&](Patterns patterns) {
    for (const Pattern* pattern : patterns) for_each_part(*pattern, visit, bind);
  };
  switch (node.kind) {
    case PatternKind::ValuePattern: return visit(*node.as<ValuePattern>().value);
    case PatternKind::CapturePattern: {
      const auto& capture = node.as<CapturePattern>();
      if (capture.pattern != nullptr) for_each_part(*capture.pattern, visit, bind);
      return bind(capture.name);
    }
    case PatternKind::StarPattern: return bind(node.as<StarPattern>().name);
    case PatternKind::SequencePattern: return each(node.as<SequencePattern>().items);
    case PatternKind::MappingPattern:
      for (const Expr* key : node.as<MappingPattern>().keys) visit(*key);
      each(node.as<MappingPattern>().values);
      return bind(node.as<MappingPattern>().rest);
    case PatternKind::ClassPattern:
      visit(*node.as<ClassPattern>().type);
      each(node.as<ClassPattern>().positional);
      return each(node.as<ClassPattern>().keyword_values);
    case PatternKind::OrPattern: return each(node.as<OrPattern>().alternatives);
  }
}

}  // namespace kp::syntax
