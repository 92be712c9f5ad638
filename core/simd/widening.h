#pragma once

#include "support/element_ops.h"
#include "support/scalar_type.h"

namespace kp::simd {

/// The type of 32 bits or more that holds every value of `type`, and computes for it.
constexpr ScalarType widened(ScalarType type) {
  if (byte_size(type) >= 4) return type;
  return is_float(type) ? ScalarType::F32 : ScalarType::I32;
}

/// What `op` comes to on one bit, where that is a bitwise operation; otherwise `op`.
constexpr BinaryOp on_one_bit(BinaryOp op) {
  using enum BinaryOp;
  if (op == Add || op == Sub) return Xor;
  if (op == Mul || op == Min || op == MinPropagateNan) return And;
  return op == Max || op == MaxPropagateNan ? Or : op;
}

}  // namespace kp::simd
