#include <mlir/Dialect/Arith/IR/Arith.h>

#include "tiles/analysis/barriers.h"
#include "tiles/layouts/shared_layout.h"
#include "tiles/passes.h"

namespace kp::agent::tiles {

#define GEN_PASS_DEF_ALLOCATESHARED
#include "tiles/passes.h.inc"

namespace {

/// Up to here, more shared memory costs no occupancy worth a barrier.
constexpr int64_t kFreeBytes = 8192;

struct Interval {
  int64_t begin = 0;
  int64_t end = 0;
};

/// Every use of shared memory has a barrier in its middle. So where neighbouring uses lie apart,
/// they need no other.
class SharedMemory : public Hazards {
 public:
  explicit SharedMemory(llvm::ArrayRef<BorrowSharedOp> borrows) {
    int64_t budget = kFreeBytes;
    for (BorrowSharedOp borrow : borrows) budget = std::max<int64_t>(budget, borrow.getBytes());
    Interval last;
    for (BorrowSharedOp borrow : borrows) {
      const int64_t bytes = borrow.getBytes();
      const int64_t after_last = llvm::alignTo(last.end, kRowBytes);
      const int64_t begin = bytes > last.begin && after_last + bytes <= budget ? after_last : 0;
      last = intervals_[borrow] = {begin, begin + bytes};
      size_ = std::max(size_, last.end);
    }
  }

  int64_t size() const { return size_; }
  Interval interval(mlir::Value offset) const { return intervals_.lookup(offset); }

  bool concerns(mlir::Operation* op) const override {
    return llvm::isa<BorrowSharedOp, ReturnSharedOp>(op);
  }

  bool conflict(mlir::Operation* earlier, mlir::Operation* later) const override {
    auto finished = llvm::dyn_cast<ReturnSharedOp>(earlier);
    auto starting = llvm::dyn_cast<BorrowSharedOp>(later);
    if (!finished || !starting) return false;
    const Interval a = interval(finished.getOffset());
    const Interval b = interval(starting);
    return a.begin < b.end && b.begin < a.end;
  }

 private:
  llvm::DenseMap<mlir::Value, Interval> intervals_;
  int64_t size_ = 0;
};

struct AllocateShared : impl::AllocateSharedBase<AllocateShared> {
  void runOnOperation() override {
    mlir::ModuleOp module = getOperation();
    llvm::SmallVector<BorrowSharedOp> borrows;
    module.walk([&](BorrowSharedOp borrow) { borrows.push_back(borrow); });
    const SharedMemory memory(borrows);
    for (const tt::FuncOp kernel : module.getOps<tt::FuncOp>()) insert_barriers(kernel, memory);

    module.walk([](ReturnSharedOp op) { op.erase(); });
    mlir::OpBuilder builder(module.getContext());
    for (BorrowSharedOp borrow : borrows) {
      builder.setInsertionPoint(borrow);
      borrow.replaceAllUsesWith(
          builder
              .create<mlir::arith::ConstantOp>(
                  borrow.getLoc(), builder.getI32IntegerAttr(memory.interval(borrow).begin))
              .getResult());
      borrow.erase();
    }
    module->setAttr(tt::kSharedBytesAttribute, builder.getI32IntegerAttr(memory.size()));
  }
};

}  // namespace
}  // namespace kp::agent::tiles
