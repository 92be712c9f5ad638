#pragma once

#include "tiles/distribute/thread_builder.h"
#include "tiles/layouts/shared_layout.h"

namespace kp::agent::tiles {

/// A tile in shared memory, as one thread gets at it. Each part is loaded when it is first read.
class SharedTile {
 public:
  SharedTile(ThreadBuilder& builder, mlir::Value start, SharedLayout plan, mlir::Type element,
             const Layout& reader);
  /// Of a view that starts at `start`, for threads that hold it as `holder`.
  SharedTile(ThreadBuilder& builder, mlir::Value start, mlir::Value view, const Layout& holder);

  /// Of the element at `index`, plus what `threads` makes of the thread's id.
  mlir::Value address(llvm::ArrayRef<Index> threads, Index index);
  void write(const Held& tile);
  /// By `stmatrix` where that fits. The tile has the reader's layout.
  void write_matrices(const Held& tile);
  /// An element, by the index of its register in the reader's layout.
  mlir::Value read(Index index);
  Held read_all();

 private:
  BitList reading_threads() const;

  ThreadBuilder& builder_;
  mlir::Value start_;
  SharedLayout plan_;
  mlir::Type element_;
  /// Null where it is not loaded yet.
  Held loaded_;
};

}  // namespace kp::agent::tiles
