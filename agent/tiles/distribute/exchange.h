#pragma once

#include "tiles/distribute/thread_builder.h"
#include "tiles/layouts/shared_layout.h"

/// Moving elements between the threads of a block.
namespace kp::agent::tiles {

/// The same tiles in another layout: by shuffles within warps if that will do, else through shared
/// memory.
Bundle exchange(ThreadBuilder& builder, const Bundle& tiles, const Layout& to);

/// Gives each thread that should hold a copy the value that the element's owner has.
Held share_from_owners(ThreadBuilder& builder, const Held& tile);

/// Tiles that lie in shared memory behind one barrier, and are loaded as they are first read.
class Staging {
 public:
  struct Delivery {
    Held tile;
    Layout reader;
  };

  Staging(ThreadBuilder& builder, llvm::ArrayRef<Delivery> deliveries);

  /// An element of one delivery, by the index of its register in the reader's layout.
  mlir::Value read(size_t delivery, Index index);

 private:
  struct Staged {
    SharedLayout plan;
    uint32_t offset;
    mlir::Type element;
    /// Null where it is not loaded yet.
    Held loaded;
  };

  void write(const Held& tile, const Staged& staged);
  mlir::Value address(const Staged& staged, llvm::ArrayRef<Index> threads, Index index);

  ThreadBuilder& builder_;
  llvm::SmallVector<Staged, 2> staged_;
  std::optional<BorrowedMemory> memory_;
};

}  // namespace kp::agent::tiles
