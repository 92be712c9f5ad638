#include "lowering/passes.h"

namespace kp::agent::lowering {

#define GEN_PASS_DEF_NUMBERLOGSITES
#include "lowering/passes.h.inc"

using namespace mlir;

namespace {

struct NumberLogSites : impl::NumberLogSitesBase<NumberLogSites> {
  void runOnOperation() override {
    Builder builder(&getContext());
    int count = 0;
    getOperation().walk([&](Operation* op) {
      if (isa<tt::PrintOp, tt::AssertOp>(op)) {
        op->setAttr(tt::kSiteAttribute, builder.getI32IntegerAttr(count++));
      }
    });
  }
};

}  // namespace
}  // namespace kp::agent::lowering
