#pragma once

#include "dialect/simt.h"

namespace kp::agent::tiles {

/// Which ops must not overlap in different threads of a block.
class Hazards {
 public:
  virtual ~Hazards() = default;
  /// Whether `op` can be either side of a conflict.
  virtual bool concerns(mlir::Operation* op) const = 0;
  virtual bool conflict(mlir::Operation* earlier, mlir::Operation* later) const = 0;
};

/// Puts a barrier before each op that conflicts with one that may have run since the last barrier.
void insert_barriers(tt::FuncOp kernel, const Hazards& hazards);

}  // namespace kp::agent::tiles
