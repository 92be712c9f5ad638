#pragma once

#include <cstdint>
#include <string_view>

#include "ir/ptx/instruction.h"

/// The modifiers that float instructions share.
namespace kp::ir::ptx {

enum class Direction : uint8_t { Nearest, TowardZero, Down, Up };

inline constexpr std::string_view kDirections[] = {"rn", "rz", "rm", "rp"};

/// Nearest, if none is written.
inline Direction take_direction(Instruction& instruction) {
  return static_cast<Direction>(instruction.take_one_of(kDirections).value_or(0));
}

/// The ending of a libdevice symbol.
inline std::string_view suffix_of(Direction direction) {
  constexpr std::string_view kSuffixes[] = {"_rn", "_rz", "_rd", "_ru"};
  return kSuffixes[static_cast<int>(direction)];
}

inline Value smallest_normal(Value like) {
  const ScalarType type = like.type();
  return like.like(type == ScalarType::F64   ? 0x1p-1022
                   : type == ScalarType::F16 ? 0x1p-14
                                             : 0x1p-126);
}

/// `.ftz`: a subnormal becomes a zero of its sign.
inline Value flushed(Value x) { return (x.abs() < smallest_normal(x)).select(x * 0, x); }

/// `.sat`: clamps to [0, 1], and a NaN becomes 0.
inline Value saturated(Value x) { return (x > 0).select(x.min(1), x.like(0)); }

/// `.relu`: a NaN stays.
inline Value rectified(Value x) { return (x < 0).select(x.like(0), x); }

}  // namespace kp::ir::ptx
