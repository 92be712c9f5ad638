#include "tensor/scalar.h"

#include <bit>
#include <cmath>

#include "simd/element.h"
#include "simd/scalar.h"
#include "tensor/cast.h"
#include "tensor/dtype.h"

namespace kp::tensor {
namespace {

bool fits(const Scalar& value, ScalarType to) {
  if (to == ScalarType::Bool || value.type == to || is_fp8(to)) return true;
  const double number = value.to_double();
  if (is_float(to)) return !std::isfinite(number) || std::isfinite(value.cast(to).to_double());
  if (is_integer(value.type) && byte_size(to) == 8)
    return value.type != ScalarType::U64 || value.to_int() >= 0;
  // An unsigned type takes negative numbers too, and wraps them.
  const double limit = std::ldexp(1.0, bit_width(to) - (is_signed_integer(to) ? 1 : 0));
  return number >= -limit && number < limit;
}

}  // namespace

Scalar Scalar::of_double(double value) { return {ScalarType::F64, std::bit_cast<Bits>(value)}; }

Scalar Scalar::load(const std::byte* element, ScalarType type) {
  const Bits bits = simd::load_element(element, byte_size(type));
  return {type, type == ScalarType::Bool ? bits != 0 : bits};
}

void Scalar::store(std::byte* element) const {
  simd::store_element(element, bits, byte_size(type));
}

double Scalar::to_double() const { return simd::scalar::to_double(type, bits); }

int64_t Scalar::to_int() const {
  return is_float(type) ? cast(ScalarType::I64).to_int() : integer_value(bits, type);
}

Scalar Scalar::cast(ScalarType to) const {
  if (to == type) return *this;
  Scalar result{to};
  Cast(type, to)({.out = &result.bits, .rows = 1, .columns = 1, .in = {{&bits, 0, false}}});
  return result;
}

Scalar Scalar::checked_cast(ScalarType to) const {
  if (!fits(*this, to)) {
    throw error("RuntimeError", "value cannot be converted to type {} without overflow",
                dtype_name(to))
        .note(kp::format("the value is {}", to_double()));
  }
  return cast(to);
}

Scalar item(const Tensor& tensor) {
  if (tensor.numel() != 1) {
    throw error("RuntimeError", "a Tensor with {} elements cannot be converted to Scalar",
                tensor.numel());
  }
  return Scalar::load(tensor.data(), tensor.type);
}

}  // namespace kp::tensor
