#pragma once

#include <span>
#include <utility>

#include "frontend/rules/emitter.h"

namespace kp::frontend {

/// A constant integer that the user gave, such as a dimension or an axis.
struct Count {
  int64_t value = 0;
  Span source;
};

/// Every dimension must be a power of two, and the tile not too large.
ir::Shape make_shape(std::span<const Count> dimensions);
/// Counts a negative axis from the end. `rank` is that of the tile, or of the result it becomes.
int resolve_axis(const Count& axis, int rank, const Tile& tile);

Tile arange(Emitter& emitter, const Count& start, const Count& end);

/// Adds leading axes and stretches those of size 1. The shapes must be known to agree.
Tile stretch(Emitter& emitter, Tile tile, const ir::Shape& shape);
/// Gives all the tiles one shape, by NumPy's rules.
void broadcast_together(Emitter& emitter, std::initializer_list<Tile*> tiles);
void broadcast_together(Emitter& emitter, Tiles& tiles);
/// Unlike the operators, this adds no axes, except to a scalar.
Tile broadcast_to(Emitter& emitter, const Tile& tile, const ir::Shape& shape);

Tile expand_dims(Emitter& emitter, const Tile& tile, int axis);
Tile reshape(Emitter& emitter, const Tile& tile, const ir::Shape& shape);
Tile permute(Emitter& emitter, const Tile& tile, std::span<const Count> order);
/// Swaps the last two axes.
Tile transpose(Emitter& emitter, const Tile& tile);
Tile join(Emitter& emitter, Tile a, Tile b);
std::pair<Tile, Tile> split(Emitter& emitter, const Tile& tile);
Tile concatenate(Emitter& emitter, const Tile& a, const Tile& b);

}  // namespace kp::frontend
