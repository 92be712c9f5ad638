#pragma once

#include <span>
#include <string_view>

#include "frontend/rules/emitter.h"

/// In these, `name` is the function as the user calls it, such as "tl.exp".
namespace kp::frontend {

/// For float32 and float64, or if `precise` for float32 alone.
Tile math_function(Emitter& emitter, std::string_view name, ir::UnaryAttr function, const Tile& x);
Tile absolute(Emitter& emitter, const Tile& x);
/// `op` is one of the four kinds of `Min` and `Max`.
Tile extremum(Emitter& emitter, std::string_view name, BinaryOp op, const Tile& a, const Tile& b);
Tile clamp(Emitter& emitter, const Tile& x, const Tile& low, const Tile& high, bool propagate_nan);
Tile fused_multiply_add(Emitter& emitter, const Tile& a, const Tile& b, const Tile& c);
/// `tl.fdiv`, which keeps the type of its operands.
Tile float_divide(Emitter& emitter, const Tile& a, const Tile& b);
/// `tl.div_rn`.
Tile precise_divide(Emitter& emitter, const Operand& a, const Operand& b);
Tile multiply_high(Emitter& emitter, const Tile& a, const Tile& b);

/// Picks the overload of `tl.extra.libdevice.<name>` for the arguments' types.
Tile call_libdevice(Emitter& emitter, std::string_view name, Tiles arguments);

}  // namespace kp::frontend
