#pragma once

#include "debug/window.h"
#include "inspect/subject.h"
#include "ir/pointer_origins.h"

namespace kp::debug {

/// A copied tile as the tensor viewer sees it.
struct TileView {
  /// Pointers count elements from their tensor's first, and are spelled as "x_ptr[3, 4]".
  inspect::Subject subject;
  /// A scalar's value; a tile's first few and its last.
  std::string preview;
  int64_t masked_lanes = 0;
  /// Pointers that lie outside their tensor's memory, and are not masked off.
  int64_t outside_lanes = 0;
  /// The row-major position of the first of those.
  int64_t first_outside = 0;
  /// Of pointers: the name of the tensor that the first points into, if any.
  std::string tensor;
};

/// Both arguments must outlive it and the views that it makes.
class TileViewer {
 public:
  TileViewer(const inspect::Replay& replay, const ir::Kernel& kernel)
      : replay_(replay), kernel_(kernel), origins_(kernel) {}

  TileView view(const TileCopy& tile, const std::optional<TileCopy>& mask = {}) const;

 private:
  const inspect::Replay& replay_;
  const ir::Kernel& kernel_;
  ir::PointerOrigins origins_;
};

}  // namespace kp::debug
