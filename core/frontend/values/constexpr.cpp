#include "frontend/values/constexpr.h"

#include "frontend/frontend.h"
#include "frontend/values/composite.h"
#include "python/native.h"
#include "support/interrupt.h"

namespace kp::frontend {
namespace {

using py::Value;

void define_constexpr(py::Namespace& type) {
  type.constructor("constexpr(value)", [](py::Arg value) { return py::make<Constexpr>(value); });
  type.property("value", [](Constexpr& self) { return self.value; });
}

}  // namespace

py::Type Constexpr::py_type =
    py::Type::native<Constexpr>("triton.language.core.constexpr", define_constexpr);

Constexpr::Constexpr(const Value& value) : Object(py_type), value(without_constexpr(value)) {}

Value Constexpr::call(const py::Args& args) { return py::call(value, args); }

Value Constexpr::binary(py::BinaryOperator op, const Value& other, bool reflected) {
  const Value& operand = without_constexpr(other);
  return py::make<Constexpr>(reflected ? py::binary_op(op, operand, value)
                                       : py::binary_op(op, value, operand));
}

Value Constexpr::unary(py::UnaryOperator op) {
  return py::make<Constexpr>(py::unary_op(op, value));
}

Value Constexpr::compare(py::CompareOperator op, const Value& other) {
  return py::make<Constexpr>(py::compare_op(op, value, without_constexpr(other)));
}

Value Constexpr::get_item(const Value& key) { return py::get_item(value, without_constexpr(key)); }
Value Constexpr::iter() { return py::iter(value); }
bool Constexpr::truthy() { return py::truthy(value); }
int64_t Constexpr::hash() { return py::hash(value); }
std::string Constexpr::repr() { return kp::format("constexpr[{}]", py::str(value)); }
Value Constexpr::to_index() { return py::to_index(value); }

const Value& without_constexpr(const Value& value) {
  const auto* wrapper = value.as<Constexpr>();
  return wrapper != nullptr ? wrapper->value : value;
}

Value to_kernel_value(const Value& wrapped) {
  const Value& value = without_constexpr(wrapped);
  const auto items = py::sequence_items(value);
  if (!items) return value;
  const py::RecursionGuard guard;
  throw_if_interrupted();
  const bool is_list = value.as<py::List>() != nullptr;
  bool has_changed = is_list;
  std::vector<Value> members;
  for (const Value& item : *items) {
    members.push_back(to_kernel_value(item));
    has_changed = has_changed || !members.back().is(item);
  }
  if (!has_changed) return value;
  return tuple_of_class(is_list ? py::Tuple::py_type : py::type_of(value), members);
}

}  // namespace kp::frontend
