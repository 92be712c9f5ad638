#pragma once

#include "support/element_ops.h"

/// All that depends on the order of the operations.
namespace kp {

inline constexpr UnaryOp kLastUnaryOp = UnaryOp::Sigmoid;
inline constexpr BinaryOp kLastBinaryOp = BinaryOp::MulHigh;

constexpr bool is_only_for_floats(UnaryOp op) { return op > UnaryOp::Not; }
constexpr bool is_only_for_integers(BinaryOp op) { return op >= BinaryOp::And; }
/// A minimum or a maximum, which gives one of its operands back.
constexpr bool is_extreme(BinaryOp op) {
  return op >= BinaryOp::Min && op <= BinaryOp::MaxPropagateNan;
}

}  // namespace kp
