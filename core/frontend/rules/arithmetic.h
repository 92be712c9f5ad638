#pragma once

#include <string_view>

#include "frontend/rules/emitter.h"

namespace kp::frontend {

/// Whether a debug build asserts that an integer result does not wrap.
enum class Overflow : uint8_t { Checked, Wraps };

Tile add(Emitter& emitter, const Operand& a, const Operand& b, Overflow overflow);
Tile subtract(Emitter& emitter, const Operand& a, const Operand& b, Overflow overflow);
Tile multiply(Emitter& emitter, const Operand& a, const Operand& b, Overflow overflow);
Tile true_divide(Emitter& emitter, const Operand& a, const Operand& b);
/// `//`, which truncates.
Tile integer_divide(Emitter& emitter, const Operand& a, const Operand& b);
Tile remainder(Emitter& emitter, const Operand& a, const Operand& b);
/// `op` is `And`, `Or`, `Xor`, `Shl` or `Shr`.
Tile bitwise(Emitter& emitter, BinaryOp op, const Operand& a, const Operand& b);
Tile compare(Emitter& emitter, CompareOp op, const Operand& a, const Operand& b);
Tile negate(Emitter& emitter, const Tile& tile);
Tile invert(Emitter& emitter, const Tile& tile);
Tile where(Emitter& emitter, const Operand& condition, const Operand& a, const Operand& b);

/// `op` is `And` or `Or`.
Tile logical(Emitter& emitter, BinaryOp op, const Operand& a, const Operand& b);
Tile logical_not(Emitter& emitter, const Tile& tile);

/// Refuses pointers. `user` names what wants the number, such as "`*`" or "tl.exp".
void require_number(std::string_view user, const Operand& operand);
void require_boolean(std::string_view user, const Operand& operand);

}  // namespace kp::frontend
