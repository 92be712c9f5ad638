#pragma once

#include <llvm/ADT/DenseMap.h>

#include "tiles/analysis/data_flow.h"
#include "tiles/analysis/progression.h"

namespace kp::agent::tiles {

/// The progression of every value in a kernel.
class ProgressionAnalysis {
 public:
  explicit ProgressionAnalysis(tt::FuncOp kernel);

  Progression of(mlir::Value value) const;

 private:
  void visit(mlir::Operation* op);
  /// Whether that changed the junction's values.
  bool join(const Junction& junction);
  Progression infer(mlir::Operation* op) const;
  std::optional<Progression> infer_arithmetic(mlir::Operation* op) const;

  llvm::DenseMap<mlir::Value, Progression> known_;
};

}  // namespace kp::agent::tiles
