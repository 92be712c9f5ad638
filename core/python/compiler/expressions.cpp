#include <algorithm>

#include "python/compiler/compiler.h"
#include "python/containers.h"
#include "python/evaluator/intrinsics.h"
#include "python/numbers.h"
#include "python/operations.h"

namespace kp::py {
namespace {

using syntax::ExprKind;

constexpr size_t kLongestInternedLiteral = 40;

bool has_starred(syntax::Exprs items) {
  return std::any_of(items.begin(), items.end(),
                     [](const syntax::Expr* item) { return item->is<syntax::Starred>(); });
}

/// Empty if it is not a literal.
Value literal_value(const syntax::Expr& node) {
  switch (node.kind) {
    case ExprKind::Constant: {
      const Value values[] = {None, true, false, Ellipsis};
      return values[static_cast<int>(node.as<syntax::Constant>().value)];
    }
    case ExprKind::IntLiteral: {
      const auto& literal = node.as<syntax::IntLiteral>();
      return literal.big_digits.empty() ? literal.value
                                        : parse_integer(literal.big_digits, literal.base);
    }
    case ExprKind::FloatLiteral:
      return node.as<syntax::FloatLiteral>().is_imaginary ? Value()
                                                          : node.as<syntax::FloatLiteral>().value;
    case ExprKind::StringLiteral: {
      const std::string_view text = node.as<syntax::StringLiteral>().value;
      return text.size() <= kLongestInternedLiteral ? Name(text).value() : text;
    }
    case ExprKind::BytesLiteral:
      return make<Bytes>(std::string(node.as<syntax::BytesLiteral>().value));
    default: return {};
  }
}

/// In a chain of methods over several lines, a call is blamed on the line of its own name.
Span call_span(const syntax::Call& call) {
  const auto* method = call.callee->try_as<syntax::Attribute>();
  const bool is_chained =
      method != nullptr && method->span.text().find('\n') != std::string_view::npos;
  return {call.span.file, is_chained ? method->name.span.begin : call.span.begin, call.span.end};
}

}  // namespace

void Compiler::expression(const syntax::Expr& node) {
  const At at(out_, node.span);
  if (Value literal = literal_value(node)) return out_.emit_constant(std::move(literal));
  switch (node.kind) {
    case ExprKind::Name: return load(node.as<syntax::Name>().id);
    case ExprKind::FloatLiteral:
      out_.emit_constant(node.as<syntax::FloatLiteral>().value);
      return out_.emit_intrinsic(intrinsics::make_imaginary, 1);
    case ExprKind::FString:
      expressions(node.as<syntax::FString>().parts);
      return out_.emit_intrinsic(intrinsics::join_strings, node.as<syntax::FString>().parts.size());
    case ExprKind::FormattedValue: return formatted_value(node.as<syntax::FormattedValue>());
    case ExprKind::Tuple: return tuple_of(node.as<syntax::Tuple>().items);
    case ExprKind::ListDisplay: return list_of(node.as<syntax::ListDisplay>().items);
    case ExprKind::SetDisplay:
      list_of(node.as<syntax::SetDisplay>().items);
      return out_.emit_intrinsic(intrinsics::list_to_set, 1);
    case ExprKind::DictDisplay: return dict_display(node.as<syntax::DictDisplay>());
    case ExprKind::Comprehension: return comprehension(node.as<syntax::Comprehension>());
    case ExprKind::Unary: return unary(node.as<syntax::Unary>());
    case ExprKind::Binary:
      expression(*node.as<syntax::Binary>().left);
      expression(*node.as<syntax::Binary>().right);
      return out_.emit_binary(node.as<syntax::Binary>().op, /*is_inplace=*/false);
    case ExprKind::BoolOp: return short_circuit(node.as<syntax::BoolOp>());
    case ExprKind::Compare: return comparison(node.as<syntax::Compare>());
    case ExprKind::Conditional: return conditional(node.as<syntax::Conditional>());
    case ExprKind::NamedExpr:
      expression(*node.as<syntax::NamedExpr>().value);
      out_.emit(Op::Copy, 1);
      return store(node.as<syntax::NamedExpr>().target->id);
    case ExprKind::Lambda: return lambda(node.as<syntax::Lambda>());
    case ExprKind::Attribute:
      expression(*node.as<syntax::Attribute>().object);
      return attribute(Op::LoadAttribute, node.as<syntax::Attribute>());
    case ExprKind::Subscript:
      expression(*node.as<syntax::Subscript>().object);
      expression(*node.as<syntax::Subscript>().index);
      return out_.emit(Op::LoadItem);
    case ExprKind::Slice: {
      const auto& slice = node.as<syntax::Slice>();
      for (const syntax::Expr* part : {slice.start, slice.stop, slice.step})
        expression_or(part, None);
      return out_.emit_intrinsic(intrinsics::build_slice, 3);
    }
    case ExprKind::Call: return call(node.as<syntax::Call>());
    case ExprKind::Yield:
      expression_or(node.as<syntax::Yield>().value, None);
      return out_.emit(Op::Yield);
    case ExprKind::YieldFrom: return yield_from(node.as<syntax::YieldFrom>());
    // Only as the annotation of `*args`.
    case ExprKind::Starred: return expression(*node.as<syntax::Starred>().value);
    default: throw Error("SyntaxError", "invalid syntax").at(node.span);
  }
}

void Compiler::expression_or(const syntax::Expr* node, const Value& fallback) {
  if (node != nullptr) return expression(*node);
  out_.emit_constant(fallback);
}

void Compiler::expressions(syntax::Exprs nodes) {
  for (const syntax::Expr* node : nodes) expression(*node);
}

void Compiler::list_of(syntax::Exprs items) {
  size_t plain = 0;
  while (plain < items.size() && !items[plain]->is<syntax::Starred>()) expression(*items[plain++]);
  out_.emit_intrinsic(intrinsics::build_list, plain);
  for (const syntax::Expr* item : items.subspan(plain)) {
    const At at(out_, item->span);
    const auto* starred = item->try_as<syntax::Starred>();
    expression(starred ? *starred->value : *item);
    out_.emit_intrinsic(starred ? intrinsics::extend_list : intrinsics::append_item, 2);
  }
}

void Compiler::tuple_of(syntax::Exprs items) {
  if (has_starred(items)) {
    list_of(items);
    return out_.emit_intrinsic(intrinsics::list_to_tuple, 1);
  }
  expressions(items);
  out_.emit(Op::BuildTuple, items.size());
}

void Compiler::dict_display(const syntax::DictDisplay& node) {
  out_.emit_intrinsic(intrinsics::build_dict, 0);
  for (const syntax::DictItem& item : node.items) {
    const At at(out_, item.key ? item.key->span : item.value->span);
    if (item.key != nullptr) expression(*item.key);
    expression(*item.value);
    out_.emit_intrinsic(item.key ? intrinsics::add_to_dict : intrinsics::merge_dict,
                        item.key ? 3 : 2);
  }
}

void Compiler::keyword_dict(syntax::List<syntax::Keyword> keywords) {
  out_.emit_intrinsic(intrinsics::build_dict, 0);
  for (const syntax::Keyword& keyword : keywords) {
    const At at(out_, keyword.value->span);
    const bool is_named = !keyword.name.empty();
    if (is_named) out_.emit_constant(Name(keyword.name.text).value());
    expression(*keyword.value);
    out_.emit_intrinsic(is_named ? intrinsics::add_keyword : intrinsics::merge_keywords,
                        is_named ? 3 : 2);
  }
}

void Compiler::formatted_value(const syntax::FormattedValue& node) {
  expression(*node.value);
  out_.emit_constant(node.conversion);
  expression_or(node.spec, ""_n.value());
  out_.emit_intrinsic(intrinsics::format_field, 3);
}

void Compiler::unary(const syntax::Unary& node) {
  const Value literal = literal_value(*node.operand);
  if (node.op == UnaryOperator::Minus && is_number(literal))
    return out_.emit_constant(unary_op(node.op, literal));
  expression(*node.operand);
  out_.emit_operator(Op::Unary, node.op);
}

void Compiler::short_circuit(const syntax::BoolOp& node) {
  const Label done = out_.new_label();
  for (const syntax::Expr* operand : node.operands.first(node.operands.size() - 1)) {
    const At at(out_, operand->span);
    expression(*operand);
    out_.emit(Op::Copy, 1);
    out_.emit_jump(Op::JumpIf, done, !node.is_and);
    out_.emit(Op::Pop);
  }
  expression(*node.operands.back());
  out_.bind(done);
}

void Compiler::comparison(const syntax::Compare& node) {
  const Label failed = out_.new_label(), done = out_.new_label();
  expression(*node.left);
  for (const syntax::Comparison& link : node.comparisons.first(node.comparisons.size() - 1)) {
    expression(*link.right);
    out_.emit(Op::Swap, 2);
    out_.emit(Op::Copy, 2);
    out_.emit_operator(Op::Compare, link.op);
    out_.emit(Op::Copy, 1);
    out_.emit_jump(Op::JumpIf, failed, false);
    out_.emit(Op::Pop);
  }
  expression(*node.comparisons.back().right);
  out_.emit_operator(Op::Compare, node.comparisons.back().op);
  if (node.comparisons.size() == 1) return;
  out_.emit_jump(Op::Jump, done);
  out_.bind(failed);
  out_.emit(Op::Swap, 2);
  out_.emit(Op::Pop);
  out_.bind(done);
}

void Compiler::conditional(const syntax::Conditional& node) {
  const Label otherwise = out_.new_label(), done = out_.new_label();
  jump_if(*node.condition, false, otherwise);
  expression(*node.if_true);
  out_.emit_jump(Op::Jump, done);
  out_.bind(otherwise);
  expression(*node.if_false);
  out_.bind(done);
}

void Compiler::attribute(Op op, const syntax::Attribute& node) {
  const At at(out_, node.name.span);
  out_.emit_named(op, mangled(node.name.text));
}

void Compiler::call(const syntax::Call& node) {
  const At at(out_, call_span(node));
  if (is_bare_super(node) && slots_.contains("__class__") && slots_.contains(code_.self_name)) {
    for (const std::string_view name : {std::string_view("super"), {"__class__"}, code_.self_name})
      load(name);
    return out_.emit_call(Op::Call, 2);
  }
  const auto is_spread = [](const syntax::Keyword& keyword) { return keyword.name.empty(); };
  if (has_starred(node.arguments) ||
      std::any_of(node.keywords.begin(), node.keywords.end(), is_spread)) {
    expression(*node.callee);
    list_of(node.arguments);
    keyword_dict(node.keywords);
    return out_.emit(Op::CallSpread);
  }
  const auto* method = node.callee->try_as<syntax::Attribute>();
  expression(method ? *method->object : *node.callee);
  if (method != nullptr) attribute(Op::LoadMethod, *method);
  expressions(node.arguments);
  std::vector<Name> names;
  for (const syntax::Keyword& keyword : node.keywords) {
    expression(*keyword.value);
    names.emplace_back(keyword.name.text);
  }
  out_.emit_call(method ? Op::CallMethod : Op::Call, node.arguments.size() + node.keywords.size(),
                 std::move(names));
}

void Compiler::yield_from(const syntax::YieldFrom& node) {
  const Temporary source(out_);
  const Label top = out_.new_label(), done = out_.new_label();
  expression(*node.value);
  out_.emit(Op::GetIterator);
  out_.emit(Op::StoreSlot, source);
  out_.emit_constant(None);
  out_.bind(top);
  out_.emit_jump(Op::Delegate, done, source);
  out_.emit_operator(Op::Yield, true);
  out_.emit_jump(Op::Loop, top);
  out_.bind(done);
  out_.emit_clear(source);
}

void Compiler::jump_if(const syntax::Expr& condition, bool truth, Label target) {
  const At at(out_, condition.span);
  if (const auto* negation = condition.try_as<syntax::Unary>();
      negation && negation->op == UnaryOperator::Not) {
    return jump_if(*negation->operand, !truth, target);
  }
  if (const auto* logic = condition.try_as<syntax::BoolOp>()) {
    const bool deciding_truth = !logic->is_and;
    const Label skip = out_.new_label();
    for (const syntax::Expr* operand : logic->operands.first(logic->operands.size() - 1)) {
      jump_if(*operand, deciding_truth, deciding_truth == truth ? target : skip);
    }
    jump_if(*logic->operands.back(), truth, target);
    return out_.bind(skip);
  }
  if (const auto* test = condition.try_as<syntax::Compare>();
      test && test->comparisons.size() == 1) {
    expression(*test->left);
    expression(*test->comparisons[0].right);
    return out_.emit_jump(Op::JumpIfCompare, target, truth,
                          static_cast<uint8_t>(test->comparisons[0].op));
  }
  expression(condition);
  out_.emit_jump(Op::JumpIf, target, truth);
}

void Compiler::assign(const syntax::Expr& target) {
  const At at(out_, target.span);
  switch (target.kind) {
    case ExprKind::Name: return store(target.as<syntax::Name>().id);
    case ExprKind::Starred: return assign(*target.as<syntax::Starred>().value);
    case ExprKind::Tuple: return unpack(target.as<syntax::Tuple>().items);
    case ExprKind::ListDisplay: return unpack(target.as<syntax::ListDisplay>().items);
    case ExprKind::Attribute:
      expression(*target.as<syntax::Attribute>().object);
      return attribute(Op::StoreAttribute, target.as<syntax::Attribute>());
    default:
      expression(*target.as<syntax::Subscript>().object);
      expression(*target.as<syntax::Subscript>().index);
      return out_.emit(Op::StoreItem);
  }
}

void Compiler::unpack(syntax::Exprs targets) {
  for (size_t i = 0; i < targets.size(); ++i) {
    if (!targets[i]->is<syntax::Starred>()) continue;
    out_.emit_constant(i);
    out_.emit_constant(targets.size() - i - 1);
    out_.emit_intrinsic(intrinsics::gather_starred, 3);
  }
  out_.emit(Op::Unpack, targets.size());
  for (const syntax::Expr* target : targets) assign(*target);
}

void Compiler::remove(const syntax::Expr& target) {
  if (target.is<syntax::Tuple>() || target.is<syntax::ListDisplay>()) {
    const auto* tuple = target.try_as<syntax::Tuple>();
    for (const syntax::Expr* item : tuple ? tuple->items : target.as<syntax::ListDisplay>().items)
      remove(*item);
    return;
  }
  if (target.is<syntax::Name>()) {
    // Reading it first reports a name that is not bound.
    expression(target);
    out_.emit(Op::Pop);
  }
  out_.emit_constant({});
  assign(target);
}

}  // namespace kp::py
