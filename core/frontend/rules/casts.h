#pragma once

#include <optional>

#include "frontend/rules/emitter.h"

namespace kp::frontend {

/// A tile or scalar filled with `literal`, which is converted as a cast would.
Tile constant(Emitter& emitter, const Literal& literal, const ir::Type& type);
Tile zeros(Emitter& emitter, const ir::Type& type);
/// Gives a literal the type that it has by itself.
Tile to_tile(Emitter& emitter, const Operand& operand);
/// `tl.full`: the value is a literal or has one element.
Tile full(Emitter& emitter, const Operand& value, const ir::Type& type);

Tile cast(Emitter& emitter, const Tile& tile, ir::ElementType to,
          std::optional<Rounding> rounding = {});
Tile bitcast(Emitter& emitter, const Tile& tile, ir::ElementType to);

/// The wider type; at equal width, the unsigned one.
ScalarType promote_integers(ScalarType a, ScalarType b);

enum class Promotion : uint8_t { Ordinary, Division };

/// Converts two numbers to the type in which they are combined, and broadcasts them.
std::pair<Tile, Tile> promote(Emitter& emitter, const Operand& a, const Operand& b,
                              Promotion promotion = Promotion::Ordinary);

}  // namespace kp::frontend
