#include "tensor/dtype.h"

namespace kp::tensor {
namespace {

struct Names {
  std::string_view dtype;
  std::string_view message;
};

constexpr Names kNames[kScalarTypeCount] = {
    {"bool", "Bool"},
    {"int8", "Char"},
    {"int16", "Short"},
    {"int32", "Int"},
    {"int64", "Long"},
    {"uint8", "Byte"},
    {"uint16", "UInt16"},
    {"uint32", "UInt32"},
    {"uint64", "UInt64"},
    {"float8_e5m2", "Float8_e5m2"},
    {"float8_e4m3fn", "Float8_e4m3fn"},
    {"float8_e5m2fnuz", "Float8_e5m2fnuz"},
    {"float8_e4m3fnuz", "Float8_e4m3fnuz"},
    {},
    {"float16", "Half"},
    {"bfloat16", "BFloat16"},
    {"float32", "Float"},
    {"float64", "Double"},
};

ScalarType default_float_type = ScalarType::F32;

bool is_wide_unsigned(ScalarType type) { return is_unsigned_integer(type) && byte_size(type) > 1; }

[[noreturn]] void refuse_promotion(std::string_view family, ScalarType a, ScalarType b) {
  throw error("RuntimeError", "Promotion for {} is not supported, attempted to promote {} and {}",
              family, message_name(a), message_name(b))
      .help("convert both sides to one type with `.to(dtype)`");
}

}  // namespace

std::string_view dtype_name(ScalarType type) { return kNames[static_cast<int>(type)].dtype; }
std::string_view message_name(ScalarType type) { return kNames[static_cast<int>(type)].message; }

ScalarType default_float() { return default_float_type; }

void set_default_float(ScalarType type) {
  if (!is_float(type) || is_fp8(type)) {
    throw Error("TypeError", "only floating-point types are supported as the default type");
  }
  default_float_type = type;
}

ScalarType as_float(ScalarType type) { return is_float(type) ? type : default_float(); }

ScalarType promote_types(ScalarType a, ScalarType b) {
  if (a == b) return a;
  if (is_fp8(a) || is_fp8(b)) refuse_promotion("Float8 Types", a, b);
  if ((is_wide_unsigned(a) || is_wide_unsigned(b)) && !is_float(a) && !is_float(b)) {
    refuse_promotion("uint16, uint32, uint64 types", a, b);
  }
  if (category_of(a) != category_of(b)) return category_of(a) > category_of(b) ? a : b;
  if (byte_size(a) != byte_size(b)) return byte_size(a) > byte_size(b) ? a : b;
  // Left are float16 with bfloat16, and int8 with uint8.
  return is_float(a) ? ScalarType::F32 : ScalarType::I16;
}

Error not_implemented_for(std::string_view operation, ScalarType type) {
  return error("NotImplementedError", "\"{}\" not implemented for '{}'", operation,
               message_name(type));
}

}  // namespace kp::tensor
