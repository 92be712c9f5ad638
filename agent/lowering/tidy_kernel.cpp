#include <mlir/Transforms/GreedyPatternRewriteDriver.h>

#include "lowering/passes.h"
#include "lowering/scalar_builder.h"

namespace kp::agent::lowering {

#define GEN_PASS_DEF_TIDYKERNEL
#include "lowering/passes.h.inc"

using namespace mlir;

namespace {

LogicalResult cancel_round_trip(tt::IntToPtrOp op, PatternRewriter& rewriter) {
  auto inverse = op.getSrc().getDefiningOp<tt::PtrToIntOp>();
  if (!inverse) return failure();
  const DictionaryAttr hints = op->getDiscardableAttrDictionary();
  rewriter.replaceOpWithNewOp<tt::BitcastOp>(op, op.getType(), inverse.getSrc())
      ->setDiscardableAttrs(hints);
  return success();
}

Value address_of(ScalarBuilder& builder, Value pointers) {
  return builder.create<tt::PtrToIntOp>(tt::with_element(pointers.getType(), builder.getI64Type()),
                                        pointers);
}

/// The addresses of the pointers that `source` makes, from those of its operands; or null.
Value addresses_from(ScalarBuilder& builder, Operation* source, Type type) {
  if (isa<tt::IntToPtrOp>(source)) return source->getOperand(0);
  if (isa<tt::BitcastOp>(source)) return address_of(builder, source->getOperand(0));
  if (auto move = dyn_cast<tt::AddPtrOp>(source)) {
    const int size = tt::byte_size(getElementTypeOrSelf(tt::pointee_like(move.getType())));
    const Value offset = builder.resize_signed(move.getOffset(), type);
    const Value bytes = builder.apply<arith::MulIOp>(offset, size);
    return builder.apply<arith::AddIOp>(address_of(builder, move.getPtr()), bytes);
  }
  if (!isa<tt::SplatOp, tt::BroadcastOp, tt::ExpandDimsOp, tt::ReshapeOp, tt::TransOp>(source)) {
    return {};
  }
  const Value addresses = address_of(builder, source->getOperand(0));
  Operation* copy = builder.clone(*source);
  copy->setOperand(0, addresses);
  copy->setDiscardableAttrs(builder.getDictionaryAttr({}));
  copy->getResult(0).setType(type);
  return copy->getResult(0);
}

LogicalResult take_address_earlier(tt::PtrToIntOp op, PatternRewriter& rewriter) {
  Operation* source = op.getSrc().getDefiningOp();
  if (source == nullptr) return failure();
  ScalarBuilder builder(op.getLoc(), rewriter);
  const Value addresses = addresses_from(builder, source, op.getType());
  if (!addresses) return failure();
  rewriter.replaceOp(op, addresses);
  return success();
}

struct TidyKernel : impl::TidyKernelBase<TidyKernel> {
  void runOnOperation() override {
    SmallVector<Operation*> casts;
    getOperation().walk([&](Operation* op) {
      if (isa<tt::IntToPtrOp, tt::PtrToIntOp>(op)) casts.push_back(op);
      if (op->getName().getStringRef() != "gpu.barrier") return;
      ScalarBuilder(op).create<simt::BarrierOp>();
      op->erase();
    });
    RewritePatternSet patterns(&getContext());
    patterns.add(cancel_round_trip).add(take_address_earlier);
    // Folding would drop the hints on the ops that it replaces.
    const auto config = GreedyRewriteConfig().enableFolding(false).setStrictness(
        GreedyRewriteStrictness::ExistingAndNewOps);
    if (failed(applyOpPatternsGreedily(casts, std::move(patterns), config))) signalPassFailure();
  }
};

}  // namespace
}  // namespace kp::agent::lowering
