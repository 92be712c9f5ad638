// Which side of an operator answers it.

#include "python/containers.h"
#include "python/numbers.h"
#include "python/objects/arithmetic.h"
#include "python/objects/attributes.h"
#include "python/objects/comparison.h"
#include "python/objects/dunders.h"
#include "python/operations.h"
#include "support/interrupt.h"

namespace kp::py {
namespace {

/// Empty if the method declines.
Value ask(const Value& method, const Value& self, const Value& other) {
  Value result = call_member(method, self, Args(std::span(&other, 1)));
  return result.is_not_implemented() ? Value() : std::move(result);
}

Value ask_binary(BinaryOperator op, const Value& self, const Value& other, OperatorForm form) {
  const bool reflected = form == OperatorForm::Reflected;
  if (!self.is_object()) {
    return reflected ? number_binary(op, unboxed(other), self)
                     : number_binary(op, self, unboxed(other));
  }
  Object& object = *self.object();
  if (const Value* method = object.type().lookup_override(method_name(op, form))) {
    return ask(*method, self, other);
  }
  return form == OperatorForm::Inplace ? object.inplace(op, other)
                                       : object.binary(op, other, reflected);
}

Value ask_compare(CompareOperator op, const Value& self, const Value& other) {
  if (!self.is_object()) return number_compare(op, self, unboxed(other));
  if (const Value* method = self.object()->type().lookup_override(method_name(op))) {
    return ask(*method, self, other);
  }
  return self.object()->compare(op, other);
}

/// A subclass on the right goes first, if it has its own version of the method.
bool right_goes_first(Type& left, Type& right, Name method) {
  if (&left == &right || right.is_native()) return false;
  const Value* own = right.lookup_override(method);
  return own != nullptr && own != left.lookup(method) && right.is_subclass_of(left);
}

Value try_binary(BinaryOperator op, const Value& left, const Value& right) {
  Type& left_type = type_of(left);
  Type& right_type = type_of(right);
  const bool swapped =
      right_goes_first(left_type, right_type, method_name(op, OperatorForm::Reflected));
  if (swapped) {
    if (Value result = ask_binary(op, right, left, OperatorForm::Reflected)) return result;
  }
  if (Value result = ask_binary(op, left, right, OperatorForm::Forward)) return result;
  if (swapped || &left_type == &right_type) return {};
  return ask_binary(op, right, left, OperatorForm::Reflected);
}

bool is_builtin_sequence(const Value& value) { return sequence_items(value) || value.as<Str>(); }

Error operand_error(BinaryOperator op, std::string_view suffix, const Value& left,
                    const Value& right) {
  if (op == BinaryOperator::Add && is_builtin_sequence(left)) {
    return error("TypeError", "can only concatenate {0} (not \"{1}\") to {0}",
                 type_of(left).layout()->name(), type_name(right));
  }
  if (op == BinaryOperator::Mul && (is_builtin_sequence(left) || is_builtin_sequence(right))) {
    return error("TypeError", "can't multiply sequence by non-int of type '{}'",
                 type_name(is_builtin_sequence(left) ? right : left));
  }
  if (op == BinaryOperator::Pow && suffix.empty()) suffix = " or pow()";
  return error("TypeError", "unsupported operand type(s) for {}{}: '{}' and '{}'",
               syntax::spelling(op), suffix, type_name(left), type_name(right));
}

CompareOperator mirrored(CompareOperator op) {
  switch (op) {
    case CompareOperator::Lt: return CompareOperator::Gt;
    case CompareOperator::Le: return CompareOperator::Ge;
    case CompareOperator::Gt: return CompareOperator::Lt;
    case CompareOperator::Ge: return CompareOperator::Le;
    default: return op;
  }
}

Value rich_compare(CompareOperator op, const Value& left, const Value& right) {
  if (left.is_small_int() && right.is_small_int()) {
    return holds(op, left.int_value(), right.int_value());
  }
  throw_if_interrupted();
  const RecursionGuard guard;
  // Unlike in arithmetic, a subclass on the right goes first with an inherited method too.
  Type& left_type = type_of(left);
  Type& right_type = type_of(right);
  const bool swapped =
      &left_type != &right_type && !right_type.is_native() && right_type.is_subclass_of(left_type);
  if (swapped) {
    if (Value result = ask_compare(mirrored(op), right, left)) return result;
  }
  if (Value result = ask_compare(op, left, right)) return result;
  if (!swapped) {
    if (Value result = ask_compare(mirrored(op), right, left)) return result;
  }
  if (is_equality(op)) return answer_equality(op, left.is(right));
  throw error("TypeError", "'{}' not supported between instances of '{}' and '{}'",
              syntax::spelling(op), type_name(left), type_name(right));
}

}  // namespace

Value binary_op(BinaryOperator op, const Value& left, const Value& right) {
  Value result = left.is_object() || right.is_object() ? try_binary(op, left, right)
                                                       : number_binary(op, left, right);
  if (!result) throw operand_error(op, "", left, right);
  return result;
}

Value inplace_op(BinaryOperator op, const Value& left, const Value& right) {
  Value result = left.is_object() ? ask_binary(op, left, right, OperatorForm::Inplace) : Value();
  if (!result) result = try_binary(op, left, right);
  if (!result) throw operand_error(op, "=", left, right);
  return result;
}

Value unary_op(UnaryOperator op, const Value& operand) {
  if (op == UnaryOperator::Not) return !truthy(operand);
  Value result;
  if (!operand.is_object()) {
    result = number_unary(op, operand);
  } else if (const Value* method = operand.object()->type().lookup_override(method_name(op))) {
    result = call_member(*method, operand);
  } else {
    result = operand.object()->unary(op);
  }
  if (result) return result;
  throw error("TypeError", "bad operand type for unary {}: '{}'", syntax::spelling(op),
              type_name(operand));
}

Value compare_op(CompareOperator op, const Value& left, const Value& right) {
  switch (op) {
    case CompareOperator::Is: return left.is(right);
    case CompareOperator::IsNot: return !left.is(right);
    case CompareOperator::In: return contains(right, left);
    case CompareOperator::NotIn: return !contains(right, left);
    default: return rich_compare(op, left, right);
  }
}

bool equals(const Value& left, const Value& right) {
  return left.is(right) || truthy(rich_compare(CompareOperator::Eq, left, right));
}

bool less_than(const Value& left, const Value& right) {
  return truthy(rich_compare(CompareOperator::Lt, left, right));
}

}  // namespace kp::py
