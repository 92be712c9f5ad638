#pragma once

#include <optional>

#include "frontend/rules/emitter.h"
#include "frontend/walker/scope.h"

namespace kp::frontend {

/// How a stretch of a function ends, when it may both return and go on.
struct Outcome {
  /// Absent if it always returns.
  std::optional<Scope> locals;
  bool may_return = false;
  /// What it returns. Empty where control runs off the end of the function.
  py::Value result;
  Span return_statement;
  /// Present if only run time tells whether it has returned.
  std::optional<Tile> has_returned;
};

/// One side of a run-time `if`.
struct Arm {
  ir::Region region;
  Outcome outcome;
};

/// The choice that an `If` op makes.
struct Fork {
  Fork(Emitter& emitter, const Tile& condition);

  /// Whether one of its arms does.
  bool defines(const Tile& tile) const { return index_of(tile.id) >= first_inner_value; }

  Tile condition;
  uint32_t first_inner_value;
  ir::LocationId location;
};

/// Emits the `If` op, with a result for each tile that depends on the arm taken.
Outcome merge(Emitter& emitter, const Fork& fork, Arm then_arm, Arm else_arm);

}  // namespace kp::frontend
