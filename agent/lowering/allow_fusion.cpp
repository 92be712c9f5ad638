#include <llvm/ADT/TypeSwitch.h>

#include "lowering/passes.h"

namespace kp::agent::lowering {

#define GEN_PASS_DEF_ALLOWFUSION
#include "lowering/passes.h.inc"

using namespace mlir;

namespace {

struct AllowFusion : impl::AllowFusionBase<AllowFusion> {
  void runOnOperation() override {
    if (tt::module_setting(getOperation(), tt::kFusionAttribute, 1) == 0) return;
    getOperation().walk([](Operation* op) {
      // Two lanes that add each other's products must both add rounded ones, or their copies of
      // the sum would differ, and they might take different branches.
      const auto is_shuffled = [](Value value) {
        return value.getDefiningOp<simt::ShuffleOp>() != nullptr;
      };
      if (llvm::any_of(op->getOperands(), is_shuffled)) return;
      TypeSwitch<Operation*>(op).Case<arith::AddFOp, arith::SubFOp, arith::MulFOp>(
          [](auto arithmetic) { arithmetic.setFastmath(arith::FastMathFlags::contract); });
    });
  }
};

}  // namespace
}  // namespace kp::agent::lowering
