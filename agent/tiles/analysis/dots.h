#pragma once

#include "tiles/layouts/dot_layouts.h"
#include "tiles/tile.h"

namespace kp::agent::tiles {

inline DotShape shape_of(tt::DotOp dot) { return {shape_of(dot.getA()), shape_of(dot.getB())}; }

/// Whether `mma.sync` has an instruction for the dot's types and depth, on some architecture.
bool uses_tensor_cores(tt::DotOp dot);

/// The layouts in which a dot reads its operands, when its result has `accumulator`.
OperandLayouts operand_layouts(tt::DotOp dot, const Layout& accumulator);

/// Whether the left side of a dot is computed from the result of another, as in attention.
bool is_chained(tt::DotOp dot);

}  // namespace kp::agent::tiles
