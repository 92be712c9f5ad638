#pragma once

#include <string_view>
#include <vector>

#include "python/value.h"
#include "support/diagnostic.h"

namespace kp::frontend {

struct Variable {
  /// Why a name that was assigned has no value any more.
  enum class Loss : uint8_t { OneBranch, InnerConstant, LoopBody, LoopCounter };

  std::string_view name;
  /// Empty if it was lost.
  py::Value value;
  /// Where it was last assigned.
  Span assignment;
  Loss loss = Loss::OneBranch;
  /// It is constant only because a launch gave an integer parameter the value 1.
  bool is_specialized_one = false;
  /// For a lost counter, its last value, as long as the region that holds the loop lasts. Triton
  /// compiles a use of it, though the value is undefined on a GPU.
  py::Value last_count;

  Variable lost(Loss reason) const { return {name, {}, assignment, reason}; }
  /// Declared `tl.constexpr`, or the counter of a `tl.static_range`. Such a variable is not passed
  /// out of a run-time branch or loop.
  bool is_constant() const;
  /// For a use of a variable that was lost.
  Error loss_error() const;
};

/// The local variables of a jit function at one point of its body.
class Scope {
 public:
  /// Null if the name was never assigned.
  const Variable* find(std::string_view name) const;
  /// Null too if it was lost.
  const Variable* find_live(std::string_view name) const;
  void set(Variable variable);

  std::vector<Variable>& variables() { return variables_; }
  const std::vector<Variable>& variables() const { return variables_; }

 private:
  std::vector<Variable> variables_;
};

/// The line on which a span starts.
uint32_t line_of(Span span);

/// Whether a branch or a loop that turns `before` into `after` breaks Triton's rules.
bool changes_type(const Variable& before, const Variable& after);
/// For a variable whose type is not the same on every way through a loop or a branch.
std::string type_change_advice(const Variable& before, const Variable& after);

}  // namespace kp::frontend
