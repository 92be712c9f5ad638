#pragma once

#include "frontend/rules/emitter.h"
#include "frontend/walker/scope.h"
#include "ir/builder.h"
#include "syntax/ast.h"

namespace kp::frontend {

/// The names that a statement assigns, at any depth. Some may be repeated.
std::vector<std::string_view> assigned_names(const syntax::Stmt& statement);

/// The variables that a loop carries from one pass to the next.
///
/// Every variable that the body might assign starts as an argument of the loop's regions, and
/// tiles that turn out unchanged are dropped again. So the body is walked only once.
class CarriedVariables {
 public:
  CarriedVariables(Emitter& emitter, Scope before, std::vector<std::string_view> assigned);

  /// Adds the arguments to a region of the loop, and gives the scope at its start.
  Scope enter(ir::Region& region);
  /// Checks the types at the end of the body, which was entered last, and makes it yield. Gives
  /// the initial values.
  ir::Values leave(const Scope& end);
  /// The scope after the loop.
  Scope after(const Scope& end, const ir::Values& results) const;

 private:
  Scope with_values(FunctionRef<ir::ValueId(size_t index)> value_of) const;
  void drop_unchanged(ir::Region& region) const;

  Emitter& emitter_;
  Scope before_;
  std::vector<Variable> variables_;
  /// The tiles of all those variables.
  Tiles initial_;
  std::vector<bool> is_carried_;
  std::vector<ir::Region*> regions_;
};

}  // namespace kp::frontend
