#include "lowering/snippet.h"

#include <mlir/IR/IRMapping.h>
#include <mlir/Parser/Parser.h>

#include "ir/ttir.h"
#include "lowering/core_types.h"

namespace kp::agent::lowering {

using namespace mlir;

namespace {

void ask_for_exact_rounding(ir::Region& region) {
  for (ir::Op& op : region.ops) {
    if (auto* unary = std::get_if<ir::UnaryAttr>(&op.attribute)) unary->precise = true;
    if (auto* binary = std::get_if<ir::BinaryAttr>(&op.attribute)) binary->precise = true;
  }
}

}  // namespace

Snippet::Snippet(MLIRContext* context, TypeRange parameters, Body body) {
  ir::Builder builder("snippet");
  ir::Values arguments;
  for (const Type type : parameters)
    arguments.push_back(builder.add_parameter(core_type(type), ""));
  // Kernels return nothing, so a print stands for the results.
  builder.print({}, body(builder, arguments));
  ask_for_exact_rounding(builder.region());
  module_ = parseSourceString<ModuleOp>(ir::to_ttir(builder.kernel()), context);
  if (!module_) throw error("InvalidIR", "the core's equivalent is not valid TTIR");
}

SmallVector<Value> Snippet::apply(ImplicitLocOpBuilder& builder, ValueRange arguments) const {
  Block& body = cast<tt::FuncOp>(module_.get().getBody()->front()).front();
  IRMapping copies;
  copies.map(body.getArguments(), arguments);
  Operation* results = body.getTerminator()->getPrevNode();
  for (Operation& op : llvm::make_range(body.begin(), results->getIterator())) {
    builder.clone(op, copies)->setLoc(builder.getLoc());
  }
  return llvm::map_to_vector(results->getOperands(),
                             [&](Value result) { return copies.lookup(result); });
}

}  // namespace kp::agent::lowering
