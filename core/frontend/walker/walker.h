#pragma once

#include <unordered_map>

#include "frontend/compilation.h"
#include "frontend/probes.h"
#include "frontend/values/loop_range.h"
#include "frontend/values/tile_object.h"
#include "frontend/walker/path.h"

namespace kp::frontend {

/// Runs the body of one jit function, for one call. Constants are ordinary Python values and follow
/// Python's rules; whatever is done to a tile emits IR.
///
/// Nothing here catches errors: the builder's location always names the operation in hand and the
/// calls that led to it, and `compile` reads it.
class Walker {
 public:
  /// The builder's location is taken to be the call.
  Walker(Compilation& compilation, JitFunction& function);
  ~Walker();

  /// Both take one value for each parameter.
  void walk_kernel(std::span<const py::Value> arguments);
  py::Value inline_helper(std::span<const py::Value> arguments);

 private:
  // walker.cpp
  Outcome walk_body(std::span<const py::Value> arguments);
  /// Makes `span` the place of the next ops and errors.
  void focus(Span span);
  /// Walks a block into its own region.
  Outcome walk_region(ir::Region& region, Scope start, FunctionRef<void()> walk);
  Scope& locals() { return path_->locals; }
  void bind(std::string_view name, const py::Value& value, Span assignment);

  // statements.cpp
  void execute(syntax::Block block);
  void execute(const syntax::Stmt& statement);
  void execute_expression(const syntax::Expr& expression);
  void execute_assignment(const syntax::Assign& statement);
  void execute_update(const syntax::AugAssign& statement);
  void execute_declaration(const syntax::AnnAssign& statement);
  void execute_return(const syntax::Return& statement);
  void execute_assert(const syntax::Assert& statement);
  void assign(const syntax::Expr& target, const py::Value& value);
  /// Turns the constants in it into run-time scalars.
  py::Value decay(const py::Value& value, Origin origin);

  // control_flow.cpp
  void execute_if(const syntax::If& statement, size_t first_branch);
  void execute_for(const syntax::For& statement);
  void execute_while(const syntax::While& statement);
  py::Value evaluate_conditional(const syntax::Conditional& expression);
  Arm walk_arm(FunctionRef<void()> walk);
  void check_arms(const Scope& before, Outcome& then_outcome, Outcome& else_outcome);
  void unroll(const syntax::For& statement, const LoopRange& range);
  void emit_loop(const syntax::For& statement, const LoopRange& range);
  Scope walk_loop_body(ir::Region& region, Scope start, syntax::Block body, Span header);
  /// The truth of a constant condition, or an int1 scalar.
  std::variant<bool, Tile> evaluate_condition(const syntax::Expr& expression);
  void release_specialized_ones(const std::vector<std::string_view>& assigned);

  // expressions.cpp
  /// Also notes the value, so that messages can quote the expression.
  py::Value evaluate(const syntax::Expr& expression);
  py::Value compute(const syntax::Expr& expression);
  /// Runs an operation whose operands were noted from `first_note` on.
  py::Value operate(Span span, size_t first_note, FunctionRef<py::Value()> operation);
  py::Value evaluate_name(const syntax::Name& name);
  py::Value evaluate_items(syntax::Exprs items);
  py::Value evaluate_comprehension(const syntax::Comprehension& expression);
  py::Value evaluate_format(const syntax::FormattedValue& expression);
  py::Value evaluate_unary(const syntax::Unary& expression);
  py::Value evaluate_binary(Span span, const syntax::Expr& left, py::BinaryOperator op,
                            const syntax::Expr& right);
  py::Value evaluate_logical(const syntax::BoolOp& expression);
  py::Value evaluate_comparison(const syntax::Compare& expression);
  py::Value evaluate_attribute(const syntax::Attribute& expression);
  py::Value evaluate_subscript(const syntax::Subscript& expression);
  py::Value evaluate_call(const syntax::Call& expression);
  /// The int32 scalar that an argument equal to 1 would otherwise have been.
  py::Value unspecialize(std::string_view name);

  // probing.cpp
  /// Gives the debugger a step here, if the kernel is compiled for it.
  void probe(Span statement, Probe::Kind kind = Probe::Kind::Statement,
             const py::Value& returned = {});
  void probe_return(const py::Value& result);
  /// Nothing if it does not compile here, and then the condition says why.
  std::optional<ir::ValueId> try_condition(Condition& condition);
  Tile evaluate_truths(const syntax::Expr& expression);

  Compilation& compilation_;
  JitFunction& function_;
  const syntax::FunctionDef& definition_;
  const ir::LocationId caller_;
  Walker* const outer_;
  const int outer_depth_;
  /// That of the latest probe.
  ir::LocationId statement_ = ir::LocationId::None;
  /// By the ends of the span.
  std::unordered_map<uint64_t, ir::LocationId> locations_;
  Path* path_ = nullptr;
  int loop_depth_ = 0;
};

/// For Python that the kernel language lacks.
Error not_in_kernels(std::string_view construct, Span span, std::string advice);

}  // namespace kp::frontend
