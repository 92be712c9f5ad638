#pragma once

#include "support/element_ops.h"
#include "support/scalar_type.h"

/// The plain definition of each operation on one element. The vector loops give the same bits,
/// but for NaN payloads, the sign of a zero from `Min` and `Max`, and the math functions' stated
/// error bounds.
namespace kp::simd::scalar {

Bits unary(UnaryOp op, ScalarType type, Bits a);
Bits binary(BinaryOp op, ScalarType type, Bits a, Bits b);
bool compare(CompareOp op, ScalarType type, Bits a, Bits b);
/// a * b + c, rounded once.
Bits fma(ScalarType type, Bits a, Bits b, Bits c);

/// Converts as a GPU does: integers wrap, floats to integers truncate and saturate (NaN gives 0),
/// casts to fp8 saturate, and to `Bool` is `!= 0`.
Bits convert(ScalarType from, ScalarType to, Bits a, Rounding rounding = Rounding::NearestEven);
double to_double(ScalarType type, Bits a);
Bits from_double(ScalarType type, double value);

}  // namespace kp::simd::scalar
