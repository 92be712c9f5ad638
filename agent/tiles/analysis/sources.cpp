#include "tiles/analysis/sources.h"

#include <llvm/ADT/SetVector.h>
#include <mlir/Dialect/SCF/IR/SCF.h>

#include "tiles/analysis/data_flow.h"

namespace kp::agent::tiles {

using mlir::Operation;
using mlir::Value;

llvm::SmallVector<Value> sources_of(Value value) {
  if (Operation* op = computing_op(value)) return op->getOperands();
  // Despite its name, this also gives the loop of a value that is carried.
  mlir::scf::ForOp loop = mlir::scf::getForInductionVarOwner(value);
  if (loop && value == loop.getInductionVar()) {
    return {loop.getLowerBound(), loop.getStep()};
  }
  Operation* op = value.getDefiningOp();
  llvm::SmallVector<Value> sources;
  for (const Junction& junction : junctions_of(op ? op : value.getParentBlock()->getParentOp())) {
    if (!llvm::is_contained(junction.values, value)) continue;
    for (const mlir::OpOperand* input : junction.inputs) sources.push_back(input->get());
  }
  return sources;
}

mlir::WalkResult walk_sources(Value value, llvm::function_ref<mlir::WalkResult(Value)> visit) {
  llvm::SetVector<Value> reached;
  reached.insert(value);
  for (size_t next = 0; next < reached.size(); ++next) {
    const mlir::WalkResult result = visit(reached[next]);
    if (result.wasInterrupted()) return result;
    if (!result.wasSkipped()) reached.insert_range(sources_of(reached[next]));
  }
  return mlir::WalkResult::advance();
}

Operation* computing_op(Value value) {
  Operation* op = value.getDefiningOp();
  return llvm::isa_and_present<mlir::scf::ForOp, mlir::scf::WhileOp, mlir::scf::IfOp>(op) ? nullptr
                                                                                          : op;
}

}  // namespace kp::agent::tiles
