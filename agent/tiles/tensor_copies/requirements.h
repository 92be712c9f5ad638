#pragma once

#include <map>
#include <set>

#include "tiles/analysis/progression_analysis.h"

namespace kp::agent::tiles {

/// What must hold of a launch's arguments for TMA to serve an access.
class Requirements {
 public:
  explicit Requirements(const ProgressionAnalysis& progressions) : progressions_(&progressions) {}

  /// Each is false if that is neither known nor up to the launch. A pointer counts in bytes.
  bool make_multiple(mlir::Value value, uint64_t divisor);
  bool make_not_negative(mlir::Value value);

  /// Adds them to those that the kernel's parameters are marked with.
  void record(tt::FuncOp kernel) const;

 private:
  /// By the number of the parameter.
  using Divisors = std::map<unsigned, uint64_t>;

  bool make_sources_multiple(mlir::Value value, uint64_t divisor);
  bool make_product_multiple(mlir::Operation* product, uint64_t divisor);

  const ProgressionAnalysis* progressions_;
  Divisors divisors_;
  std::set<unsigned> not_negative_;
  llvm::SmallVector<std::pair<mlir::Value, uint64_t>> assumed_;
  int steps_ = 0;
};

}  // namespace kp::agent::tiles
