#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace kp {

/// The element types of tiles and tensors. `Bool` is one byte holding 0 or 1.
enum class ScalarType : uint8_t {
  Bool,
  I8,
  I16,
  I32,
  I64,
  U8,
  U16,
  U32,
  U64,
  F8E5,
  F8E4NV,
  F8E5B16,
  F8E4B8,
  F8E4B15,
  F16,
  BF16,
  F32,
  F64,
};

inline constexpr int kScalarTypeCount = static_cast<int>(ScalarType::F64) + 1;

constexpr bool is_float(ScalarType type) { return type >= ScalarType::F8E5; }
constexpr bool is_fp8(ScalarType type) { return is_float(type) && type < ScalarType::F16; }
/// `Bool` counts as an unsigned integer of one bit.
constexpr bool is_integer(ScalarType type) { return !is_float(type); }
constexpr bool is_signed_integer(ScalarType type) {
  return type >= ScalarType::I8 && type <= ScalarType::I64;
}
constexpr bool is_unsigned_integer(ScalarType type) {
  return is_integer(type) && !is_signed_integer(type);
}

constexpr size_t byte_size(ScalarType type) {
  constexpr uint8_t kSizes[kScalarTypeCount] = {1, 1, 2, 4, 8, 1, 2, 4, 8,
                                                1, 1, 1, 1, 1, 2, 2, 4, 8};
  return kSizes[static_cast<int>(type)];
}

constexpr int bit_width(ScalarType type) {
  return type == ScalarType::Bool ? 1 : static_cast<int>(byte_size(type)) * 8;
}

/// The name in `triton.language`.
constexpr std::string_view name_of(ScalarType type) {
  constexpr std::string_view kNames[kScalarTypeCount] = {
      "int1",       "int8",        "int16",   "int32",    "int64",      "uint8",
      "uint16",     "uint32",      "uint64",  "float8e5", "float8e4nv", "float8e5b16",
      "float8e4b8", "float8e4b15", "float16", "bfloat16", "float32",    "float64"};
  return kNames[static_cast<int>(type)];
}

/// One element of any type: its bytes in the low end, and zeros above.
using Bits = uint64_t;

/// Drops whatever lies above the type's width.
constexpr Bits wrap_bits(Bits bits, ScalarType type) {
  return bits & (~Bits{0} >> (64 - bit_width(type)));
}

/// The value of an integer element. A `U64` from 2^63 on comes out negative.
constexpr int64_t integer_value(Bits bits, ScalarType type) {
  const int spare = 64 - bit_width(type);
  return static_cast<int64_t>(is_signed_integer(type) ? static_cast<int64_t>(bits << spare) >> spare
                                                      : bits);
}

}  // namespace kp
