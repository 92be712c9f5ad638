#include "dialect/pointer_origins.h"
#include "tiles/analysis/barriers.h"
#include "tiles/analysis/data_flow.h"
#include "tiles/analysis/sources.h"
#include "tiles/passes.h"

namespace kp::agent::tiles {

#define GEN_PASS_DEF_ORDERACCESSES
#include "tiles/passes.h.inc"

namespace {

namespace arith = mlir::arith;
using mlir::Operation;

bool only_reads(Operation* access) { return llvm::isa<tt::LoadOp, CopyOp>(access); }

/// Sums and multiples of ranges are taken to name each element once. Indices that are loaded,
/// clamped or divided may not.
bool may_repeat(mlir::Value pointers) {
  const auto look_at = [](mlir::Value value) {
    if (!is_tile(value)) return mlir::WalkResult::skip();
    Operation* op = computing_op(value);
    const bool is_linear = !op || source_index_map(op) ||
                           llvm::isa<ConvertLayoutOp, tt::MakeRangeOp, tt::AddPtrOp, tt::BitcastOp,
                                     arith::ConstantOp, arith::AddIOp, arith::SubIOp, arith::MulIOp,
                                     arith::ShLIOp, arith::ExtSIOp, arith::ExtUIOp>(op);
    return is_linear ? mlir::WalkResult::advance() : mlir::WalkResult::interrupt();
  };
  return walk_sources(pointers, look_at).wasInterrupted();
}

/// A script means a program's accesses to happen one after another, whichever threads make them.
class GlobalHazards : public Hazards {
 public:
  explicit GlobalHazards(tt::FuncOp kernel) : origins_(kernel) {}

  bool concerns(Operation* op) const override { return is_access(op); }

  bool conflict(Operation* earlier, Operation* later) const override {
    if (only_reads(earlier) && only_reads(later)) return false;
    if (earlier == later) return false;
    // One thread's release or acquire speaks for all of the program.
    if (releases(later) || acquires(earlier)) return true;

    const mlir::Value first = earlier->getOperand(0);
    const mlir::Value second = later->getOperand(0);
    if (first != second) return origins_.of(first).anyCommon(origins_.of(second));
    if (llvm::isa<CopyOp>(earlier) || llvm::isa<CopyOp>(later) || may_repeat(first)) return true;
    // Each element is written by its owner, but read by every thread that holds a copy.
    const bool reads = llvm::isa<tt::LoadOp>(earlier) || llvm::isa<tt::LoadOp>(later);
    return reads && (!is_tile(first) || layout_of(first).copy_bits() != 0);
  }

 private:
  tt::PointerOrigins origins_;
};

struct OrderAccesses : impl::OrderAccessesBase<OrderAccesses> {
  void runOnOperation() override { insert_barriers(getOperation(), GlobalHazards(getOperation())); }
};

}  // namespace
}  // namespace kp::agent::tiles
