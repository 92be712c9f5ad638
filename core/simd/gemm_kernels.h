#pragma once

#include <cstddef>

#include "support/scalar_type.h"

namespace kp::simd {

/// The most columns of A, and rows of B, in one packed block.
inline constexpr size_t kPackedDepth = 256;
/// Elements between the rows of a packed A. Being fixed, it costs the kernels no register; being
/// off a power of two, it spreads the rows over the cache.
inline constexpr size_t kPackedAStride = kPackedDepth + 16;

/// out = addend + a * b, where all four have one type and dense rows. Strides count elements.
struct PackedProduct {
  const void* a;
  const void* b;
  ptrdiff_t b_stride;
  void* out;
  const void* addend;  ///< Null for zero.
  ptrdiff_t out_stride;
  size_t m, n, k;
  /// The sums start from zero rather than from the addend.
  bool adds_last;
};

struct GemmKernels {
  size_t lanes;
  /// `n` is a multiple of `lanes`.
  void (*multiply)(const PackedProduct&);
  /// For one column: `b` is dense, and both it and the rows of `a` are padded with zeros to a
  /// multiple of `lanes`.
  void (*multiply_column)(const PackedProduct&);
};

/// For `F32`, `F64`, `I32` and `I64`.
GemmKernels gemm_kernels(ScalarType type);

}  // namespace kp::simd
