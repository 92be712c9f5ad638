#pragma once

#include <optional>

#include "frontend/rules/emitter.h"
#include "frontend/rules/shapes.h"

/// Operations that bring the elements of a tile together, or hand them to a function of scalars.
namespace kp::frontend {

/// Emits a function of scalars.
using ScalarFunction = FunctionRef<Tiles(const Tiles&)>;

/// Without an axis, over all of them.
Tiles reduce(Emitter& emitter, Tiles inputs, std::optional<Count> axis, bool keep_dims,
             ScalarFunction combine);
Tiles scan(Emitter& emitter, const Tiles& inputs, const Count& axis, bool reverse,
           ScalarFunction combine);
Tiles map_elements(Emitter& emitter, Tiles inputs, ir::MapAttr attribute, ScalarFunction function);
/// `assembly` holds the PTX, which gives one tile for each of `results`.
Tiles inline_assembly(Emitter& emitter, Tiles inputs, const ir::MapAttr& assembly,
                      std::span<const ir::ElementType> results);
Tile gather(Emitter& emitter, const Tile& source, const Tile& indices, const Count& axis);
Tile histogram(Emitter& emitter, const Tile& input, const Count& bins, std::optional<Tile> mask);

}  // namespace kp::frontend
