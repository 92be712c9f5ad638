#pragma once

#include <mlir/IR/Value.h>
#include <mlir/IR/Visitors.h>

namespace kp::agent::tiles {

/// An op's operands, a counter's start and step, or all that may flow into a value of a loop or a
/// branch. Nothing for a parameter.
llvm::SmallVector<mlir::Value> sources_of(mlir::Value value);

/// Visits `value` and, each once, what it is made of, through loops and branches too. `visit` skips
/// a value to leave out what that is made of.
mlir::WalkResult walk_sources(mlir::Value value,
                              llvm::function_ref<mlir::WalkResult(mlir::Value)> visit);

/// The op that computes `value`; null for a parameter, or one that a loop or a branch gives.
mlir::Operation* computing_op(mlir::Value value);

}  // namespace kp::agent::tiles
