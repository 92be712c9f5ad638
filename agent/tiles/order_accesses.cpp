#include <llvm/ADT/TypeSwitch.h>

#include "dialect/pointer_origins.h"
#include "tiles/analysis/barriers.h"
#include "tiles/passes.h"

namespace kp::agent::tiles {

#define GEN_PASS_DEF_ORDERACCESSES
#include "tiles/passes.h.inc"

namespace {

using mlir::Operation;

std::optional<tt::MemoryOrder> atomic_order(Operation* op) {
  return llvm::TypeSwitch<Operation*, std::optional<tt::MemoryOrder>>(op)
      .Case<tt::AtomicRMWOp, tt::AtomicCASOp>([](auto atomic) { return atomic.getSem(); })
      .Default([](Operation*) { return std::nullopt; });
}

bool has_order(Operation* op, tt::MemoryOrder half) {
  const std::optional<tt::MemoryOrder> order = atomic_order(op);
  return order == half || order == tt::MemoryOrder::AcquireRelease;
}

/// A script means a program's accesses to happen one after another, whichever threads make them.
class GlobalHazards : public Hazards {
 public:
  explicit GlobalHazards(tt::FuncOp kernel) : origins_(kernel) {}

  bool concerns(Operation* op) const override { return is_access(op); }

  bool conflict(Operation* earlier, Operation* later) const override {
    if (llvm::isa<tt::LoadOp>(earlier) && llvm::isa<tt::LoadOp>(later)) return false;
    if (earlier == later) return false;
    // One thread's release or acquire speaks for all of the program.
    if (has_order(later, tt::MemoryOrder::Release)) return true;
    if (has_order(earlier, tt::MemoryOrder::Acquire) && !earlier->use_empty()) return true;

    const mlir::Value first = earlier->getOperand(0);
    const mlir::Value second = later->getOperand(0);
    if (first != second) return origins_.of(first).anyCommon(origins_.of(second));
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
