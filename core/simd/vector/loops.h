#pragma once

#include <cstddef>

#include "simd/map.h"
#include "simd/reduce.h"

/// The loops that are written in vector code, for the best instruction set of this machine. Each
/// look-up gives null where there is none; map.cpp and reduce.cpp build the rest from these.
namespace kp::simd::vector {

MapLoop unary(UnaryOp op, ScalarType type);
MapLoop binary(BinaryOp op, ScalarType type);
MapLoop compare(CompareOp op, ScalarType type);
MapLoop select(size_t element_bytes);
MapLoop fma(ScalarType type);
/// `fma` on fp64 operands whose product is exact. It rounds to odd, so that narrowing the result
/// to fp32 or less rounds as the exact value would.
MapLoop fma_rounding_to_odd();

/// Between two different types.
MapLoop convert(ScalarType from, ScalarType to, Rounding rounding);
/// From fp64 to fp32, rounding to odd.
MapLoop narrow_rounding_to_odd();

AxisLoop reduce(BinaryOp op, ScalarType type);
AxisLoop scan(BinaryOp op, ScalarType type);

}  // namespace kp::simd::vector
