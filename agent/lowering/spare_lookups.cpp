#include "dialect/pointer_origins.h"
#include "lowering/passes.h"
#include "lowering/scalar_builder.h"

namespace kp::agent::lowering {

#define GEN_PASS_DEF_SPARELOOKUPS
#include "lowering/passes.h.inc"

using namespace mlir;

namespace {

Value cancel_round_trip(ScalarBuilder& builder, Operation* op) {
  if (!isa<tt::IntToPtrOp, tt::PtrToIntOp>(op)) return {};
  Operation* source = op->getOperand(0).getDefiningOp();
  if (!isa_and_nonnull<tt::IntToPtrOp, tt::PtrToIntOp>(source)) return {};
  auto same = builder.create<tt::BitcastOp>(op->getResult(0).getType(), source->getOperand(0));
  same->setDiscardableAttrs(op->getDiscardableAttrDictionary());
  return same;
}

/// All pointers that come from one parameter differ from their script's addresses as it does.
Value translate_like(ScalarBuilder& builder, tt::PtrToIntOp op, BlockArgument parameter) {
  const Type word = builder.getI64Type();
  const Value on_device = builder.create<simt::ReinterpretOp>(op.getType(), op.getSrc());
  Value shift;
  {
    const OpBuilder::InsertionGuard guard(builder);
    builder.setInsertionPointToStart(parameter.getOwner());
    const Value in_script = builder.create<tt::PtrToIntOp>(word, parameter);
    shift = builder.apply<arith::SubIOp>(in_script,
                                         builder.create<simt::ReinterpretOp>(word, parameter));
  }
  if (op.getType() != word) shift = builder.create<tt::SplatOp>(op.getType(), shift);
  return builder.apply<arith::AddIOp>(on_device, shift);
}

void translate_by_parameters(tt::FuncOp kernel) {
  const tt::PointerOrigins origins(kernel);
  expand_ops(kernel, [&](ScalarBuilder& builder, Operation* op) -> Value {
    auto cast = dyn_cast<tt::PtrToIntOp>(op);
    if (!cast || cast->use_empty()) return {};
    const llvm::BitVector& parameters = origins.of(cast.getSrc());
    if (parameters.count() != 1 || parameters.back()) return {};
    return translate_like(builder, cast, kernel.getArgument(parameters.find_first()));
  });
}

struct SpareLookups : impl::SpareLookupsBase<SpareLookups> {
  void runOnOperation() override {
    expand_ops(getOperation(), cancel_round_trip);
    getOperation().walk(translate_by_parameters);
  }
};

}  // namespace
}  // namespace kp::agent::lowering
