#pragma once

#include "tensor/tensor.h"

namespace kp::tensor {

/// One number outside a tensor. Those from Python are `Bool`, `I64`, `U64` or `F64`.
struct Scalar {
  ScalarType type = ScalarType::I64;
  Bits bits = 0;

  static Scalar of_bool(bool value) { return {ScalarType::Bool, value}; }
  static Scalar of_int(int64_t value) { return {ScalarType::I64, static_cast<Bits>(value)}; }
  static Scalar of_double(double value);
  static Scalar load(const std::byte* element, ScalarType type);

  void store(std::byte* element) const;
  double to_double() const;
  int64_t to_int() const;
  /// Converts as `Tensor.to` does.
  Scalar cast(ScalarType to) const;
  /// The same, but a value outside the type's range is an error.
  Scalar checked_cast(ScalarType to) const;
};

/// The value of a tensor of one element.
Scalar item(const Tensor& tensor);

}  // namespace kp::tensor
