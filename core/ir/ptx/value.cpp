#include "ir/ptx/value.h"

#include <bit>

#include "support/number_formats.h"

namespace kp::ir::ptx {

ScalarType unsigned_type(int bits) {
  using enum ScalarType;
  return bits == 1 ? Bool : bits <= 8 ? U8 : bits <= 16 ? U16 : bits <= 32 ? U32 : U64;
}

Value Value::constant(Builder& builder, ScalarType type, Bits bits) {
  return {builder, builder.constant({{type}}, wrap_bits(bits, type))};
}

Value Value::as(ScalarType type) const {
  return type == this->type() ? *this : emitted(builder_->bitcast(id_, {type}));
}

Value Value::to(ScalarType type, Rounding rounding) const {
  return type == this->type() ? *this : emitted(builder_->convert(id_, type, rounding));
}

Value Value::resized(ScalarType type) const {
  if (bit_width(type) == width()) return as(type);
  if (type == ScalarType::Bool) return (bits() & 1).to(type);
  return bits().to(unsigned_type(bit_width(type))).as(type);
}

Value Value::like(double number) const {
  const bool is_double = type() == ScalarType::F64;
  return constant(
      *builder_, type(),
      is_double ? std::bit_cast<Bits>(number) : encode_float(float_format(type()), number));
}

Value Value::apply(UnaryOp op) const { return emitted(builder_->unary({op}, id_)); }

Value Value::apply(BinaryOp op, Value other) const {
  return emitted(builder_->binary({op}, id_, other.id_));
}

Value Value::compare(CompareOp op, Value other) const {
  return emitted(builder_->compare(op, id_, other.id_));
}

Value Value::select(Value a, Value b) const { return emitted(builder_->select(id_, a.id_, b.id_)); }

Value Value::fma(Value b, Value c) const { return emitted(builder_->fma(id_, b.id_, c.id_)); }

Value Value::call(std::string symbol, ScalarType result, std::span<const Value> others) const {
  Values operands{id_};
  for (const Value& other : others) operands.push_back(other.id_);
  return emitted(builder_->call_extern(std::move(symbol), std::move(operands), result));
}

}  // namespace kp::ir::ptx
