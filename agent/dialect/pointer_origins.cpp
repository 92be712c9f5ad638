#include "dialect/pointer_origins.h"

#include <mlir/Dialect/SCF/IR/SCF.h>

namespace kp::agent::tt {

using namespace mlir;

namespace {

bool holds_pointers(Value value) {
  return isa<PointerType, DescriptorType>(getElementTypeOrSelf(value));
}

/// Where the pointers in each value go next.
class Flows {
 public:
  void add(Operation* op) {
    Operation* parent = op->getParentOp();
    if (auto loop = dyn_cast<scf::ForOp>(op)) {
      pair(loop.getInitArgs(), loop.getRegionIterArgs());
      pair(loop.getYieldedValues(), loop.getRegionIterArgs());
      pair(loop.getRegionIterArgs(), loop.getResults());
    } else if (auto loop = dyn_cast<scf::WhileOp>(op)) {
      pair(loop.getInits(), loop.getBeforeArguments());
      pair(loop.getYieldedValues(), loop.getBeforeArguments());
      pair(loop.getConditionOp().getArgs(), loop.getAfterArguments());
      pair(loop.getConditionOp().getArgs(), loop.getResults());
    } else if (isa<scf::YieldOp>(op) && isa<scf::IfOp>(parent)) {
      pair(op->getOperands(), parent->getResults());
    } else if (isa<ReduceReturnOp, ScanReturnOp, MapElementwiseReturnOp>(op)) {
      mix(parent->getOperands(), op->getBlock()->getArguments());
      mix(op->getOperands(), op->getBlock()->getArguments());
      mix(op->getOperands(), parent->getResults());
    } else {
      mix(op->getOperands(), op->getResults());
    }
  }

  ArrayRef<Value> from(Value value) { return targets_[value]; }

 private:
  void pair(ValueRange sources, ValueRange targets) {
    for (const auto [source, target] : llvm::zip(sources, targets)) mix(source, target);
  }

  void mix(ValueRange sources, ValueRange targets) {
    for (const Value source : llvm::make_filter_range(sources, holds_pointers)) {
      llvm::append_range(targets_[source], llvm::make_filter_range(targets, holds_pointers));
    }
  }

  DenseMap<Value, SmallVector<Value>> targets_;
};

}  // namespace

PointerOrigins::PointerOrigins(FuncOp kernel) : anywhere_(kernel.getNumArguments() + 1, true) {
  SmallVector<Value> pending;
  const auto widen = [&](Value value, llvm::BitVector origins) {
    llvm::BitVector& known = origins_[value];
    origins |= known;
    if (origins != std::exchange(known, origins)) pending.push_back(value);
  };
  for (const BlockArgument parameter : kernel.getArguments()) {
    widen(parameter, llvm::BitVector(anywhere_.size()).set(parameter.getArgNumber()));
  }
  Flows flows;
  kernel.walk([&](Operation* op) {
    flows.add(op);
    if (!isa<IntToPtrOp, ElementwiseInlineAsmOp>(op)) return;
    for (const Value result : op->getResults()) widen(result, anywhere_);
  });
  while (!pending.empty()) {
    const Value source = pending.pop_back_val();
    for (const Value target : flows.from(source)) widen(target, origins_[source]);
  }
}

const llvm::BitVector& PointerOrigins::of(Value pointer) const {
  const auto found = origins_.find(pointer);
  return found == origins_.end() ? anywhere_ : found->second;
}

}  // namespace kp::agent::tt
