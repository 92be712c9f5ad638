#include "frontend/walker/carried.h"

#include <algorithm>

#include "frontend/compilation.h"
#include "frontend/values/composite.h"

namespace kp::frontend {
namespace {

using Names = std::vector<std::string_view>;

void collect(const syntax::Expr& target, Names& names) {
  if (const auto* name = target.try_as<syntax::Name>()) names.push_back(name->id);
  if (const auto* tuple = target.try_as<syntax::Tuple>()) {
    for (const syntax::Expr* item : tuple->items) collect(*item, names);
  }
}

void collect(const syntax::Stmt& statement, Names& names);

void collect(syntax::Block block, Names& names) {
  for (const syntax::Stmt* statement : block) collect(*statement, names);
}

void collect(const syntax::Stmt& statement, Names& names) {
  using namespace syntax;
  switch (statement.kind) {
    case StmtKind::Assign: return collect(*statement.as<Assign>().targets[0], names);
    case StmtKind::AugAssign: return collect(*statement.as<AugAssign>().target, names);
    case StmtKind::AnnAssign: return collect(*statement.as<AnnAssign>().target, names);
    case StmtKind::While: return collect(statement.as<While>().body, names);
    case StmtKind::For:
      collect(*statement.as<For>().target, names);
      return collect(statement.as<For>().body, names);
    case StmtKind::If:
      for (const Branch& branch : statement.as<If>().branches) collect(branch.body, names);
      return collect(statement.as<If>().else_body, names);
    default: return;
  }
}

void replace_uses(ir::Region& region, ir::ValueId from, ir::ValueId to) {
  for (ir::Op& op : region.ops) {
    std::replace(op.operands.begin(), op.operands.end(), from, to);
    for (ir::Region& inner : op.regions) replace_uses(inner, from, to);
  }
  std::replace(region.yields.begin(), region.yields.end(), from, to);
}

void check_type(const Variable& before, const Variable& after) {
  if (!changes_type(before, after)) return;
  throw error("TypeError", "`{}` {} before the loop, but {} at the end of its body", before.name,
              state_text(before.value), state_text(after.value))
      .note(kp::format("line {} changes it; a variable keeps its type and shape round a loop",
                       line_of(after.assignment)))
      .help(type_change_advice(before, after));
}

}  // namespace

Names assigned_names(const syntax::Stmt& statement) {
  Names names;
  collect(statement, names);
  return names;
}

CarriedVariables::CarriedVariables(Emitter& emitter, Scope before, Names assigned)
    : emitter_(emitter), before_(std::move(before)) {
  for (const Variable& variable : before_.variables()) {
    if (!variable.value || std::count(assigned.begin(), assigned.end(), variable.name) == 0)
      continue;
    variables_.push_back(variable);
    const Tiles tiles = tiles_in(variable.value);
    initial_.insert(initial_.end(), tiles.begin(), tiles.end());
  }
}

Scope CarriedVariables::enter(ir::Region& region) {
  regions_.push_back(&region);
  return with_values([&](size_t index) {
    return emitter_.builder.add_argument(region, lowered(initial_[index].type));
  });
}

ir::Values CarriedVariables::leave(const Scope& end) {
  ir::Region& body = *regions_.back();
  const auto arguments = std::span(body.arguments).last(initial_.size());
  ir::Values initial;
  for (const Variable& variable : variables_) {
    const Variable* last = end.find_live(variable.name);
    if (last != nullptr) check_type(variable, *last);
    for (const Tile& tile : tiles_in((last != nullptr ? *last : variable).value)) {
      const size_t index = is_carried_.size();
      require_steady(index < initial_.size());
      is_carried_.push_back(tile.id != arguments[index] && tile.id != initial_[index].id);
      if (!is_carried_.back()) continue;
      initial.push_back(initial_[index].id);
      body.yields.push_back(tile.id);
    }
  }
  require_steady(is_carried_.size() == initial_.size());
  for (ir::Region* region : regions_) drop_unchanged(*region);
  return initial;
}

Scope CarriedVariables::after(const Scope& end, const ir::Values& results) const {
  auto result = results.begin();
  Scope scope = with_values(
      [&](size_t index) { return is_carried_[index] ? *result++ : initial_[index].id; });
  for (const Variable& variable : end.variables()) {
    const Variable* earlier = before_.find(variable.name);
    if (!variable.value) {
      const bool is_untouched = earlier != nullptr && earlier->assignment == variable.assignment;
      if (!is_untouched) scope.set(variable.lost(variable.loss));
    } else if (earlier == nullptr || !earlier->value) {
      scope.set(variable.lost(Variable::Loss::LoopBody));
    } else if (!have_same_type(earlier->value, variable.value)) {
      scope.set(variable.lost(Variable::Loss::InnerConstant));
    }
  }
  return scope;
}

Scope CarriedVariables::with_values(FunctionRef<ir::ValueId(size_t)> value_of) const {
  Scope scope = before_;
  size_t index = 0;
  for (Variable variable : variables_) {
    variable.value = replace_tiles(variable.value, [&](Tile tile) {
      require_steady(index < initial_.size());
      const ir::ValueId initial = std::exchange(tile.id, value_of(index++));
      Compilation::current().layouts.inherit(tile.id, initial);
      if (tile.id != initial) emitter_.builder.info(tile.id).name = variable.name;
      return tile;
    });
    scope.set(std::move(variable));
  }
  require_steady(index == initial_.size());
  return scope;
}

void CarriedVariables::drop_unchanged(ir::Region& region) const {
  const size_t first = region.arguments.size() - initial_.size();
  size_t kept = first;
  for (size_t index = 0; index < initial_.size(); ++index) {
    const ir::ValueId argument = region.arguments[first + index];
    if (is_carried_[index]) {
      region.arguments[kept++] = argument;
    } else {
      replace_uses(region, argument, initial_[index].id);
    }
  }
  region.arguments.resize(kept);
}

}  // namespace kp::frontend
