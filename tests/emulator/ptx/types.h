#pragma once

#include <optional>
#include <string_view>

#include "emulator/ptx/floats.h"

namespace kp::emulator {

/// A PTX type. There is one object for each, so their addresses can be compared.
struct Type {
  enum class Kind : uint8_t { Predicate, Untyped, Unsigned, Signed, Float };

  std::string_view name;
  Kind kind;
  int bits;
  const FloatFormat* format = nullptr;
  /// Two for a packed pair.
  int count = 1;

  bool is_float() const { return kind == Kind::Float; }
  bool is_signed() const { return kind == Kind::Signed; }
  int bytes() const { return bits / 8; }
  int element_bits() const { return bits / count; }

  /// One element of a packed value, which need not be the only thing in its register.
  Bits element(Bits value, int index) const {
    return value >> (index * element_bits()) & low_bits(element_bits());
  }

  /// The integer in the low bits of `value`, with its sign extended if it has one.
  Bits extended(Bits value) const {
    const Bits sign = is_signed() ? Bits{1} << (element_bits() - 1) : 0;
    return (element(value, 0) ^ sign) - sign;
  }
};

inline constexpr Type kPred{"pred", Type::Kind::Predicate, 1};
inline constexpr Type kB32{"b32", Type::Kind::Untyped, 32};
inline constexpr Type kB64{"b64", Type::Kind::Untyped, 64};
inline constexpr Type kU32{"u32", Type::Kind::Unsigned, 32};
inline constexpr Type kS32{"s32", Type::Kind::Signed, 32};
inline constexpr Type kF32{"f32", Type::Kind::Float, 32, &kSingle};
inline constexpr Type kF64{"f64", Type::Kind::Float, 64, &kDouble};

/// By its name without the dot; null if there is none.
const Type* find_type(std::string_view name);
const Type& integer_type(Type::Kind kind, int bits);

enum class Space : uint8_t { Generic, Global, Shared, Local, Const, Param };

constexpr bool is_in_device_memory(Space space) {
  return space == Space::Global || space == Space::Const;
}

std::optional<Space> find_space(std::string_view name);
std::string_view name_of(Space space);

}  // namespace kp::emulator
