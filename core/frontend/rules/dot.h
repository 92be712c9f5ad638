#pragma once

#include <optional>

#include "frontend/rules/emitter.h"

namespace kp::frontend {

/// The matrix product over the last two axes. `out_type` matters only to float16 and fp8 inputs.
Tile dot(Emitter& emitter, Tile a, Tile b, const std::optional<Tile>& accumulator,
         ir::DotAttr attribute, std::optional<ScalarType> out_type);

}  // namespace kp::frontend
