#pragma once

#include "tiles/layouts/layout.h"

namespace kp::agent::tiles {

/// All 32 banks: what shared memory serves at once. Swizzles count on starting at a row.
inline constexpr unsigned kRowBytes = 128;

/// How a tile lies in shared memory on its way from one layout to another, and how it is moved.
struct SharedLayout {
  enum class Read : uint8_t { Vector, Matrix, TransposedMatrix };

  /// From an element's index to its offset in bytes.
  BitMap offset_of;
  /// The register bits that one store covers, and one load, in the order of their values.
  BitList stored_together;
  BitList read_together;
  Read read = Read::Vector;
  /// From a lane to the index at which its load starts; `ldmatrix` makes that another lane's.
  BitList read_lanes;
};

/// The arrangement that takes the fewest instructions and bank conflicts.
SharedLayout plan_shared_layout(const Layout& writer, const Layout& reader, int element_bytes,
                                bool allows_matrices);

}  // namespace kp::agent::tiles
