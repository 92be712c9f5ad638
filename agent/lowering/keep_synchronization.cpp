#include "dialect/marks.h"
#include "lowering/passes.h"
#include "lowering/scalar_builder.h"

namespace kp::agent::lowering {

#define GEN_PASS_DEF_KEEPSYNCHRONIZATION
#include "lowering/passes.h.inc"

using namespace mlir;

namespace {

void adopt_barrier(Operation* op) {
  // The only effect that the core's assembly can have is to order memory.
  if (auto assembly = dyn_cast<tt::ElementwiseInlineAsmOp>(op); assembly && !assembly.getPure()) {
    ScalarBuilder(op).create<simt::BarrierOp>()->setAttr(kFenceMark,
                                                         UnitAttr::get(op->getContext()));
  }
  if (op->getName().getStringRef() != "gpu.barrier") return;
  ScalarBuilder(op).create<simt::BarrierOp>();
  op->erase();
}

/// A loop that only reads, and gives nothing, waits for another program. It would be erased as
/// dead.
void keep_wait(scf::WhileOp loop) {
  if (isOpTriviallyDead(loop)) loop.walk([](tt::LoadOp load) { load.setIsVolatile(true); });
}

struct KeepSynchronization : impl::KeepSynchronizationBase<KeepSynchronization> {
  void runOnOperation() override {
    getOperation().walk(adopt_barrier);
    getOperation().walk<WalkOrder::PreOrder>(keep_wait);
  }
};

}  // namespace
}  // namespace kp::agent::lowering
