#pragma once

#include "python/object.h"

/// Integers of any size, and instances of subclasses of `int` and `float`. All arithmetic goes
/// through `binary_op`. "An integer" below is whatever `is_integer` accepts.
namespace kp::py {

/// A number on the heap, which behaves as its `plain` value does.
class NumberObject : public Object {
 public:
  static constexpr bool kIsLeaf = true;

  Value binary(BinaryOperator op, const Value& other, bool reflected) override;
  Value unary(UnaryOperator op) override;
  Value compare(CompareOperator op, const Value& other) override;
  bool truthy() override;
  int64_t hash() override;
  std::string repr() override;
  std::string format(std::string_view spec) override;
  Value to_index() override;
  Value to_int() override;
  double to_float() override;

 protected:
  using Object::Object;
  virtual Value plain() = 0;
};

/// An instance of a script's subclass of `int` or `float`.
class BoxedNumber final : public NumberObject {
 public:
  static Type py_type;

  explicit BoxedNumber(Value number) : NumberObject(type_of(number)), number(std::move(number)) {}

  const Value number;

 private:
  Value plain() override { return number; }
};

/// The number inside a `BoxedNumber`; any other value as it is.
const Value& unboxed(const Value& value);

/// Exactly an `int` that does not fit 64 bits.
bool is_big_int(const Value& value);
/// `isinstance(value, int)`: small, big, bool or of a subclass.
bool is_integer(const Value& value);
/// `isinstance(value, (int, float))`.
bool is_number(const Value& value);

/// `digits` holds only digits of the base, from 2 to 36.
Value parse_integer(std::string_view digits, int base);
/// Lower case, with a minus sign but no prefix.
std::string integer_text(const Value& integer, int base = 10);
/// Truncates. Throws for an infinity or a NaN.
Value integer_from_double(double number);
/// -1, 0 or 1.
int integer_sign(const Value& integer);
/// Of the magnitude.
int64_t bit_length(const Value& integer);
/// The low 64 bits in two's complement.
uint64_t low_bits(const Value& integer);

}  // namespace kp::py
