#pragma once

#include <concepts>
#include <span>
#include <vector>

#include "ir/builder.h"

namespace kp::ir::ptx {

ScalarType unsigned_type(int bits);

/// A scalar of the IR whose operators emit ops, so that an instruction reads like its formula. A
/// C++ number beside one takes its type.
class Value {
 public:
  Value(Builder& builder, ValueId id) : builder_(&builder), id_(id) {}
  static Value constant(Builder& builder, ScalarType type, Bits bits);

  ValueId id() const { return id_; }
  ScalarType type() const { return builder_->type(id_).element.scalar; }
  int width() const { return bit_width(type()); }

  /// The same bits as another type of that width.
  Value as(ScalarType type) const;
  Value bits() const { return as(unsigned_type(width())); }
  /// The same number in another type.
  Value to(ScalarType type, Rounding rounding = Rounding::NearestEven) const;
  /// The low bits, or all of them with zeros above, as `type`.
  Value resized(ScalarType type) const;

  Value like(Value other) const { return other; }
  Value like(double number) const;
  Value like(std::integral auto number) const {
    return is_float(type()) ? like(static_cast<double>(number))
                            : constant(*builder_, type(), number);
  }

  Value apply(UnaryOp op) const;
  Value apply(BinaryOp op, Value other) const;
  Value compare(CompareOp op, Value other) const;
  /// `*this` is the condition.
  Value select(Value a, Value b) const;
  Value fma(Value b, Value c) const;
  /// Calls libdevice with `*this` and then `others`.
  Value call(std::string symbol, ScalarType result, std::span<const Value> others = {}) const;

  Value min(auto other) const { return apply(BinaryOp::Min, like(other)); }
  Value max(auto other) const { return apply(BinaryOp::Max, like(other)); }
  Value abs() const { return apply(UnaryOp::Abs); }
  Value is_nan() const { return compare(CompareOp::Ne, *this); }
  Value operator~() const { return apply(UnaryOp::Not); }
  Value operator-() const { return apply(UnaryOp::Neg); }
  Value operator+(auto other) const { return apply(BinaryOp::Add, like(other)); }
  Value operator-(auto other) const { return apply(BinaryOp::Sub, like(other)); }
  Value operator*(auto other) const { return apply(BinaryOp::Mul, like(other)); }
  Value operator&(auto other) const { return apply(BinaryOp::And, like(other)); }
  Value operator|(auto other) const { return apply(BinaryOp::Or, like(other)); }
  Value operator^(auto other) const { return apply(BinaryOp::Xor, like(other)); }
  Value operator<<(auto count) const { return apply(BinaryOp::Shl, like(count).to(type())); }
  Value operator>>(auto count) const { return apply(BinaryOp::Shr, like(count).to(type())); }
  Value operator<(auto other) const { return compare(CompareOp::Lt, like(other)); }
  Value operator>(auto other) const { return compare(CompareOp::Gt, like(other)); }
  Value equals(auto other) const { return compare(CompareOp::Eq, like(other)); }
  Value differs(auto other) const { return compare(CompareOp::Ne, like(other)); }

 private:
  Value emitted(ValueId id) const { return {*builder_, id}; }

  Builder* builder_;
  ValueId id_;
};

using Lanes = std::vector<Value>;

}  // namespace kp::ir::ptx
