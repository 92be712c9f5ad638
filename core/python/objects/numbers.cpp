#include "python/numbers.h"

#include "python/library.h"
#include "python/native.h"
#include "python/objects/arithmetic.h"
#include "python/objects/big_int.h"
#include "python/objects/dunders.h"

namespace kp::py {
namespace {

void define_float_type(Namespace& type) {
  using enum BinaryOperator;
  keep_operators(type, {Add, Sub, Mul, TrueDiv, FloorDiv, Mod, Pow});
  type.set("__index__", {});
  type.set("__invert__", {});
  define_float(type);
}

}  // namespace

Type BoxedNumber::py_type = Type::native<BoxedNumber>("number");
Type int_type = Type::native<BoxedNumber>("int", define_int);
Type bool_type = Type::native<BoxedNumber>("bool", define_bool, {.base = &int_type});
Type float_type = Type::native<BoxedNumber>("float", define_float_type);

const Value& unboxed(const Value& value) {
  const BoxedNumber* box = value.as<BoxedNumber>();
  return box ? box->number : value;
}

bool is_big_int(const Value& value) {
  return value.is_object() && &value.object()->type() == &big_int_type;
}

bool is_integer(const Value& value) {
  const Value& plain = unboxed(value);
  return plain.is_small_int() || plain.is_bool() || is_big_int(plain);
}

bool is_number(const Value& value) { return is_integer(value) || unboxed(value).is_float(); }

Value NumberObject::binary(BinaryOperator op, const Value& other, bool reflected) {
  return reflected ? number_binary(op, unboxed(other), plain())
                   : number_binary(op, plain(), unboxed(other));
}

Value NumberObject::unary(UnaryOperator op) { return number_unary(op, plain()); }

Value NumberObject::compare(CompareOperator op, const Value& other) {
  return number_compare(op, plain(), unboxed(other));
}

bool NumberObject::truthy() { return plain().is_object() || py::truthy(plain()); }

int64_t NumberObject::hash() { return number_hash(plain()); }

std::string NumberObject::repr() {
  const Value number = plain();
  if (number.is_bool()) return number.bool_value() ? "True" : "False";
  return number.is_float() ? float_repr(number.float_value()) : integer_text(number);
}

std::string NumberObject::format(std::string_view spec) {
  return spec.empty() ? py::str(this) : format_builtin(plain(), spec);
}

Value NumberObject::to_index() { return plain().is_float() ? Object::to_index() : to_int(); }

Value NumberObject::to_int() {
  Value number = plain();
  if (number.is_float()) return integer_from_double(number.float_value());
  return number.is_bool() ? number.int_value() : number;
}

double NumberObject::to_float() {
  const Value number = plain();
  return number.is_float() ? number.float_value() : big_to_double(number);
}

}  // namespace kp::py
