#pragma once

#include "simd/map.h"
#include "support/function_ref.h"

namespace kp::simd {

/// The loop for an operation that has no vector code: `compute` is given each element's operands.
void run_by_element(const MapBlock& block, int arity, ScalarType in_type, ScalarType out_type,
                    FunctionRef<Bits(const Bits*)> compute);

}  // namespace kp::simd
