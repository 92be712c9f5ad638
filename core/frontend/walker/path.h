#pragma once

#include <list>

#include "frontend/walker/outcome.h"

namespace kp::frontend {

/// The walk through a function's body, a loop's body or an arm of a run-time `if`.
///
/// The IR has no early return. When one arm of an `if` returns, the `If` op is therefore left open,
/// and the statements that follow go into its other arm. No code is ever duplicated.
class Path {
 public:
  Path(Emitter& emitter, ir::Region& region, Scope locals)
      : locals(std::move(locals)), emitter_(emitter), region_(region) {}

  /// Where the next statement goes.
  ir::Region& tail() { return open_.empty() ? region_ : open_.back().rest; }
  bool has_returned() const { return has_returned_; }

  void finish_with(py::Value result, Span return_statement);
  /// Goes on after a run-time `if` whose arms have been walked.
  void continue_after(const Fork& fork, Arm then_arm, Arm else_arm);
  /// Emits the open `If` ops.
  Outcome close();

  Scope locals;

 private:
  struct OpenIf {
    Fork fork;
    bool returns_if_true;
    Arm returning;
    ir::Region rest;
  };

  void continue_from(Outcome outcome);

  Emitter& emitter_;
  ir::Region& region_;
  /// Outermost first; each will end the `rest` of the one before.
  std::list<OpenIf> open_;
  bool has_returned_ = false;
  py::Value result_;
  Span return_statement_;
};

}  // namespace kp::frontend
