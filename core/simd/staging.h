#pragma once

#include <cstddef>

#include "simd/map.h"

/// Runs element-wise loops through small dense buffers, a piece of the block at a time.
namespace kp::simd {

/// A loop, and the size of the elements that it gives.
struct Stage {
  MapLoop loop = nullptr;
  size_t out_bytes = 0;
};

struct Pipeline {
  int arity;
  size_t in_bytes;
  /// Converts each input.
  Stage before;
  Stage compute;
  /// Converts the result, if it has a loop.
  Stage after = {};
};

void run_pipeline(const Pipeline& pipeline, const MapBlock& block);

/// What a vector loop takes and gives in one step.
struct VectorShape {
  uint8_t lanes;
  uint8_t out_bytes;
  uint8_t in_bytes[3];  ///< 0 past the last input.
};

/// Serves rows that are shorter than a vector, by joining them into long ones for `loop`.
void run_on_joined_rows(MapLoop loop, VectorShape shape, const MapBlock& block);

/// Gives the first `columns` columns to `first`, and the others to `rest`.
void run_in_two_parts(MapLoop first, MapLoop rest, size_t columns, VectorShape shape,
                      const MapBlock& block);

}  // namespace kp::simd
