#pragma once

#include "tiles/distribute/thread_builder.h"

/// Reductions and scans.
namespace kp::agent::tiles {

struct Combiner {
  /// Takes one scalar of each tile for either side.
  std::function<Values(mlir::ValueRange left, mlir::ValueRange right)> apply;
  /// The same bits come out whichever side is which.
  bool is_commutative = false;
  /// It must not be applied to values whose combination is not wanted.
  bool has_effects = false;
};

/// Combines over `bits` of the index: within threads, then warps, then the block. The result has
/// the layout that is left without them, and all copies of an element are equal.
Bundle reduce(ThreadBuilder& builder, Bundle tiles, Index bits, const Combiner& combiner);

/// Each element combined with all that come before it along `bits`, or after it if `reverse`.
Bundle scan(ThreadBuilder& builder, const Bundle& tiles, Index bits, bool reverse,
            const Combiner& combiner);

}  // namespace kp::agent::tiles
