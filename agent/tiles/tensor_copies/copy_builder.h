#pragma once

#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/IR/ImplicitLocOpBuilder.h>

#include "dialect/simt.h"
#include "dialect/tma.h"
#include "tiles/tile.h"

namespace kp::agent::tiles {

/// Where TMA has each element of a descriptor's block in shared memory: box after box, each dense
/// but for its swizzle. For a matrix of eight rows or more, that is as warpgroups want it.
BitMap box_offsets(tt::DescriptorType descriptor);

/// Builds the steps of asynchronous copies. Addresses are in shared memory.
class CopyBuilder : public mlir::ImplicitLocOpBuilder {
 public:
  /// A descriptor's block, and the address of its view.
  struct Block {
    mlir::Value descriptor;
    llvm::SmallVector<mlir::Value> offsets;
    mlir::Value address;
  };

  /// Builds just before `op`, at its place in the script.
  explicit CopyBuilder(mlir::Operation* op) : ImplicitLocOpBuilder(op->getLoc(), op) {}

  mlir::Value i32(int64_t value) { return create<mlir::arith::ConstantIntOp>(value, 32); }
  mlir::Value add(mlir::Value number, int64_t amount);
  mlir::Value compare(mlir::arith::CmpIPredicate relation, mlir::Value a, mlir::Value b) {
    return create<mlir::arith::CmpIOp>(relation, a, b);
  }
  mlir::Value view_of(const Block& block);

  /// Borrows mbarriers, side by side. After that, TMA may write to all that has been borrowed.
  mlir::Value open_barriers(int64_t count);
  /// Returns them, once every thread has seen their last phases.
  void close_barriers(mlir::Value first, int64_t count);

  /// The barrier's phase ends when all have come. `condition` may be null.
  void start_loads(llvm::ArrayRef<Block> blocks, mlir::Value barrier, mlir::Value condition);
  void start_store(tt::AtomicKind kind, const Block& block, mlir::Value condition);

 private:
  mlir::Value elected_if(mlir::Value condition);
  void for_each_box(const Block& block,
                    llvm::function_ref<void(mlir::ValueRange corner, mlir::Value address)> visit);
};

}  // namespace kp::agent::tiles
