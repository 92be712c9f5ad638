#pragma once

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/DenseMap.h>

#include "dialect/tt.h"

namespace kp::agent::tt {

/// Which of a kernel's parameters each pointer, tile of pointers or descriptor may come from.
class PointerOrigins {
 public:
  explicit PointerOrigins(FuncOp kernel);

  /// One bit for each parameter, and a last one for all other memory. A pointer that was made of
  /// an integer, or after this analysis, has them all.
  const llvm::BitVector& of(mlir::Value pointer) const;

 private:
  llvm::BitVector anywhere_;
  llvm::DenseMap<mlir::Value, llvm::BitVector> origins_;
};

}  // namespace kp::agent::tt
