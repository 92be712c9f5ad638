#include "tiles/analysis/barriers.h"

#include <llvm/ADT/SetVector.h>
#include <mlir/Dialect/SCF/IR/SCF.h>

namespace kp::agent::tiles {
namespace {

/// The ops that some thread may still be at.
using Unordered = llvm::SetVector<mlir::Operation*>;

class BarrierInserter {
 public:
  explicit BarrierInserter(const Hazards& hazards) : hazards_(hazards) {}

  void pass_through(mlir::Region& region, Unordered& unordered) {
    for (mlir::Operation& op : region.getOps()) {
      if (llvm::isa<simt::BarrierOp, simt::AnyInBlockOp>(op)) {
        unordered.clear();
      } else if (llvm::isa<mlir::scf::IfOp>(op)) {
        Unordered otherwise = unordered;
        pass_through(op.getRegion(0), unordered);
        pass_through(op.getRegion(1), otherwise);
        unordered.set_union(otherwise);
      } else if (llvm::isa<mlir::scf::ForOp, mlir::scf::WhileOp>(op)) {
        pass_through_loop(op, unordered);
      } else {
        order(op, unordered);
      }
    }
  }

 private:
  /// A loop may be entered from its own end, and left after any of its regions or none.
  void pass_through_loop(mlir::Operation& loop, Unordered& unordered) {
    // Remembered, so that an outer loop's rounds do not multiply this one's.
    unordered.set_union(at_ends_.lookup(&loop));
    Unordered at_ends;
    do {
      Unordered inside = unordered;
      for (mlir::Region& region : loop.getRegions()) {
        pass_through(region, inside);
        at_ends.set_union(inside);
      }
    } while (unordered.set_union(at_ends));
    at_ends_[&loop] = std::move(at_ends);
  }

  /// No barrier can be in the function of a map or a reduction, so it goes before all of that.
  void order(mlir::Operation& op, Unordered& unordered) {
    llvm::SmallVector<mlir::Operation*, 1> parts;
    op.walk([&](mlir::Operation* part) {
      if (hazards_.concerns(part)) parts.push_back(part);
    });
    const auto must_wait = [&](mlir::Operation* part) {
      return llvm::any_of(
          unordered, [&](mlir::Operation* earlier) { return hazards_.conflict(earlier, part); });
    };
    if (llvm::any_of(parts, must_wait)) {
      mlir::OpBuilder(&op).create<simt::BarrierOp>(op.getLoc());
      unordered.clear();
    }
    unordered.insert_range(parts);
  }

  const Hazards& hazards_;
  llvm::DenseMap<mlir::Operation*, Unordered> at_ends_;
};

}  // namespace

void insert_barriers(tt::FuncOp kernel, const Hazards& hazards) {
  Unordered unordered;
  BarrierInserter(hazards).pass_through(kernel.getBody(), unordered);
}

}  // namespace kp::agent::tiles
