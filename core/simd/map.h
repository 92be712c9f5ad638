#pragma once

#include <cstddef>

#include "support/element_ops.h"
#include "support/scalar_type.h"

/// Element-wise loops. Look a loop up once, for the best instruction set of this machine, and call
/// it many times. Nothing need be aligned, and no byte outside the given elements is touched.
namespace kp::simd {

struct MapInput {
  const void* data;
  ptrdiff_t row_bytes;  ///< From one row to the next; may be 0.
  bool repeats;         ///< Each row is its first element, repeated; otherwise rows are dense.
};

/// `rows` dense rows of `columns` elements. `out` may be exactly an input of the same element size.
struct MapBlock {
  void* out;
  ptrdiff_t out_row_bytes;
  size_t rows;
  size_t columns;
  MapInput in[3];
};

using MapLoop = void (*)(const MapBlock&);

/// Each is null only where the operation has no meaning for the type.
MapLoop unary_loop(UnaryOp op, ScalarType type);
MapLoop binary_loop(BinaryOp op, ScalarType type);
/// Gives `Bool` elements.
MapLoop compare_loop(CompareOp op, ScalarType type);
/// in[0], of `Bool`, chooses in[1] or else in[2].
MapLoop select_loop(size_t element_bytes);
MapLoop fma_loop(ScalarType type);
/// With `from == to` it copies, or fills from an input that repeats.
MapLoop convert_loop(ScalarType from, ScalarType to, Rounding rounding = Rounding::NearestEven);

}  // namespace kp::simd
