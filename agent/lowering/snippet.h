#pragma once

#include <mlir/IR/ImplicitLocOpBuilder.h>
#include <mlir/IR/OwningOpRef.h>

#include "dialect/tt.h"
#include "ir/builder.h"

namespace kp::agent::lowering {

/// A function of scalars that is written with the core's IR builder and inlined into MLIR. This is
/// how the agent shares the core's equivalents for what a GPU lacks. Each of its ops rounds once.
class Snippet {
 public:
  using Body = llvm::function_ref<ir::Values(ir::Builder&, const ir::Values& arguments)>;

  /// Passes on a `kp::Error` from `body`.
  Snippet(mlir::MLIRContext* context, mlir::TypeRange parameters, Body body);

  llvm::SmallVector<mlir::Value> apply(mlir::ImplicitLocOpBuilder& builder,
                                       mlir::ValueRange arguments) const;

 private:
  mlir::OwningOpRef<mlir::ModuleOp> module_;
};

}  // namespace kp::agent::lowering
