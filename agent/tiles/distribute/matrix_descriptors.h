#pragma once

#include "tiles/distribute/thread_builder.h"

namespace kp::agent::tiles {

/// PTX's matrix descriptors, by which `wgmma` finds the parts of a view that has the offsets of
/// `swizzled_rows` for warpgroups.
class MatrixDescriptors {
 public:
  /// Each bit of the thread's id moves its warpgroup's parts by the index that `corners` has for
  /// it.
  MatrixDescriptors(ThreadBuilder& builder, mlir::Value view, mlir::Value start, int k_axis,
                    llvm::ArrayRef<Index> corners);

  /// Whether neighbours in memory lie along the axis that is not k.
  bool is_transposed() const { return is_transposed_; }
  /// For the part that starts at `index`, in a row that is a multiple of eight.
  mlir::Value at(Index index) const;

 private:
  ThreadBuilder& builder_;
  BitMap offset_of_;
  bool is_transposed_;
  /// The field for the address of the warpgroup's first part, and all of the others.
  mlir::Value address_;
  uint64_t fields_;
};

}  // namespace kp::agent::tiles
