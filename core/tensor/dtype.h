#pragma once

#include <string_view>

#include "support/diagnostic.h"
#include "support/scalar_type.h"

/// PyTorch's names for element types and its rules for mixing them.
namespace kp::tensor {

/// Such as "float16". Empty for a type that only Triton has.
std::string_view dtype_name(ScalarType type);
/// As PyTorch's error messages spell it, such as "Half".
std::string_view message_name(ScalarType type);

/// Arithmetic only moves a value up this order.
enum class Category : uint8_t { Bool, Integer, Float };

constexpr Category category_of(ScalarType type) {
  if (type == ScalarType::Bool) return Category::Bool;
  return is_float(type) ? Category::Float : Category::Integer;
}

/// The type that arithmetic on `type` is carried out in.
constexpr ScalarType working_type(ScalarType type) {
  return is_float(type) && type != ScalarType::F64 ? ScalarType::F32 : type;
}

/// What `torch.set_default_dtype` sets.
ScalarType default_float();
void set_default_float(ScalarType type);
/// `type` if it is a float, or else the default one.
ScalarType as_float(ScalarType type);

ScalarType promote_types(ScalarType a, ScalarType b);

[[nodiscard]] Error not_implemented_for(std::string_view operation, ScalarType type);

}  // namespace kp::tensor
