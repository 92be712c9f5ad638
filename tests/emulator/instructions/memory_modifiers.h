#pragma once

#include "emulator/loader/decoder.h"

/// The modifiers that loads, stores and atomics share.
namespace kp::emulator {

inline constexpr int kMostVectorElements = 8;

/// Says whether there was one. Warps run one at a time, so every scope is the whole device.
inline bool take_scope(Decoder& decoder) {
  if (!decoder.take("cluster")) return decoder.take_index("cta gpu sys").has_value();
  decoder.require_target(90);
  return true;
}

/// Sets `modes.count`.
inline uint8_t take_vector(Decoder& decoder) {
  const auto index = decoder.take_index("v2 v4 v8");
  return decoder.modes.count = index ? 2 << *index : 1;
}

/// `.L2::cache_hint` comes with a policy as the last operand. Gives the number of the others.
inline size_t take_cache_hint(Decoder& decoder) {
  if (!decoder.take("L2::cache_hint")) return decoder.operand_count();
  decoder.source(decoder.operand_count() - 1, kB64);
  return decoder.operand_count() - 1;
}

}  // namespace kp::emulator
