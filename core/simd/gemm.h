#pragma once

#include <cstddef>

#include "support/scalar_type.h"

namespace kp::simd {

/// Strides count elements and may have any value.
struct MatrixView {
  const void* data;
  ScalarType type;
  ptrdiff_t row_stride;
  ptrdiff_t column_stride;
};

/// out[m, n] = addend[m, n] + a[m, k] * b[k, n].
struct Gemm {
  MatrixView a;
  MatrixView b;
  /// `F32` for floats of up to 32 bits, `F64` for `F64`, `I32` or `I64` for integers.
  ScalarType out_type;
  void* out;
  /// Null for zero. It has the type and row stride of `out`, and may be `out` itself.
  const void* addend;
  ptrdiff_t out_row_stride;
  size_t m, n, k;
  /// Drops all but 10 mantissa bits of `F32` inputs, as tensor cores do.
  bool tf32 = false;
  /// Products go into the addend one by one, so that it does not matter how `k` is cut into calls.
  /// This sums short runs of them first instead, which loses less over a great depth.
  bool sums_in_runs = false;
};

/// Packs and converts both sides into a buffer of the calling thread, then multiplies on that
/// thread. Tuned alike for single tiles, from 16 x 16 x 16, and for whole tensors.
void gemm(const Gemm& problem);

}  // namespace kp::simd
