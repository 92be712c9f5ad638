#pragma once

#include <llvm/ADT/SetVector.h>
#include <mlir/Dialect/SCF/IR/SCF.h>

#include "dialect/descriptors.h"
#include "dialect/pointer_origins.h"
#include "tiles/tile.h"

namespace kp::agent::tiles {

/// The part of a loop that can run some turns before the rest.
struct Lookahead {
  /// Those that can become copies to shared memory, and are worth it.
  llvm::SmallVector<tt::LoadOp> loads;
  llvm::SmallVector<tt::DescriptorLoadOp> blocks;
  /// The ops of the body that their pointers, masks and offsets come from.
  llvm::SetVector<mlir::Operation*> ops;
  /// The values that those ops carry from turn to turn.
  llvm::SetVector<mlir::BlockArgument> carried;
};

/// Takes the loads that feed a dot, or all of them if the loop has its own `num_stages`. Leaves any
/// that might read what the loop writes, or what another program writes meanwhile.
Lookahead find_lookahead(mlir::scf::ForOp loop, const tt::PointerOrigins& origins);

/// Whether an operand of a dot is made from the tile, within the same turn.
bool feeds_dot(mlir::Value tile);

}  // namespace kp::agent::tiles
