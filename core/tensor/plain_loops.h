#pragma once

#include "simd/map.h"

/// Loops for the element-wise operations that PyTorch has and a GPU's instructions lack. They are
/// for `I64`, `U64`, `F32` and `F64`; narrower types are widened first.
namespace kp::tensor {

/// An integer divisor must not be 0.
simd::MapLoop floor_divide_loop(ScalarType type);
/// Has the divisor's sign.
simd::MapLoop remainder_loop(ScalarType type);
simd::MapLoop power_loop(ScalarType type);

}  // namespace kp::tensor
