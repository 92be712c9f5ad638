#include "frontend/walker/outcome.h"

#include <array>
#include <utility>

#include "frontend/rules/casts.h"
#include "frontend/values/composite.h"

namespace kp::frontend {
namespace {

using py::Value;

/// Collects what the two regions of an `If` yield, and hands the op's results out afterwards.
class Yields {
 public:
  Yields(Emitter& emitter, const Fork& fork, ir::Region& then_region, ir::Region& else_region)
      : emitter_(emitter), fork_(fork), regions_{&then_region, &else_region} {}

  /// `slot` will get the merged value. Both have one type, or one is empty as it does not matter.
  void add(Value& slot, const Value& if_true, const Value& if_false) {
    slot = if_true ? if_true : if_false;
    if (!slot || if_true.is(if_false)) return;
    const std::array<Tiles, 2> sides = {tiles_in(if_true), tiles_in(if_false)};
    require_steady(!if_true || !if_false || sides[0].size() == sides[1].size());
    const Tiles& known = sides[if_true ? 0 : 1];
    Pending& pending = pending_.emplace_back(Pending{&slot});
    for (size_t i = 0; i < known.size(); ++i) {
      const bool is_yielded =
          if_true && if_false ? sides[0][i].id != sides[1][i].id : fork_.defines(known[i]);
      pending.is_yielded.push_back(is_yielded);
      for (int side = 0; is_yielded && side < 2; ++side) {
        yield(side, sides[side].empty() ? nullptr : &sides[side][i], known[i].type);
      }
    }
  }

  void emit() {
    const ir::Values results = emitter_.builder.if_else(fork_.condition.id, std::move(*regions_[0]),
                                                        std::move(*regions_[1]));
    auto result = results.begin();
    for (const Pending& pending : pending_) {
      auto is_yielded = pending.is_yielded.begin();
      *pending.slot = replace_tiles(*pending.slot, [&](const Tile& tile) {
        require_steady(is_yielded != pending.is_yielded.end());
        if (!*is_yielded++) return tile;
        emitter_.builder.info(*result).name = emitter_.builder.info(tile.id).name;
        return emitter_.like(tile, *result++);
      });
    }
  }

 private:
  struct Pending {
    Value* slot;
    std::vector<bool> is_yielded;
  };

  void yield(int side, const Tile* tile, const ir::Type& type) {
    ir::Region& region = *regions_[side];
    emitter_.builder.append_to(region, [&] {
      region.yields.push_back(tile != nullptr ? tile->id : zeros(emitter_, type).id);
    });
  }

  Emitter& emitter_;
  const Fork& fork_;
  std::array<ir::Region*, 2> regions_;
  std::vector<Pending> pending_;
};

/// Each name of either scope, which is lost unless both have it.
Scope common_scope(const Scope& a, const Scope& b) {
  Scope common = a;
  for (const Variable& variable : b.variables()) {
    if (a.find_live(variable.name) == nullptr) common.set(variable);
  }
  for (Variable& variable : common.variables()) {
    const Variable* left = a.find_live(variable.name);
    const Variable* right = b.find_live(variable.name);
    if (left == nullptr || right == nullptr) {
      if (variable.value) variable = variable.lost(Variable::Loss::OneBranch);
    } else if (!have_same_type(left->value, right->value)) {
      if (left->is_constant() || right->is_constant()) {
        variable = variable.lost(Variable::Loss::InnerConstant);
        continue;
      }
      throw error("TypeError", "`{}` has type {} in one branch and {} in the other", left->name,
                  type_text(left->value), type_text(right->value))
          .note(kp::format("lines {} and {} set it", line_of(left->assignment),
                           line_of(right->assignment)))
          .help(
              "after a run-time `if`, a name has one type and shape: make them agree with "
              "`.to(...)` and `tl.full`, or make the condition a `tl.constexpr`");
    }
  }
  return common;
}

Value value_in(const std::optional<Scope>& scope, std::string_view name) {
  return scope ? scope->find(name)->value : Value();
}

void check_results(const Outcome& a, const Outcome& b) {
  if (!a.result || !b.result || have_same_type(a.result, b.result)) return;
  throw error("TypeError", "the returns on lines {} and {} have different types: {} and {}",
              line_of(a.return_statement), line_of(b.return_statement), type_text(a.result),
              type_text(b.result))
      .help(
          "returns that are chosen at run time need one type and shape: make them agree with "
          "`.to(...)` and `tl.full`")
      .at(b.return_statement);
}

Value returned_flag(Emitter& emitter, const Outcome& outcome) {
  return wrap(outcome.has_returned ? *outcome.has_returned
                                   : to_tile(emitter, Literal::of_bool(!outcome.locals)));
}

}  // namespace

Fork::Fork(Emitter& emitter, const Tile& condition)
    : condition(condition),
      first_inner_value(emitter.builder.kernel().values.size()),
      location(emitter.builder.location()) {}

Outcome merge(Emitter& emitter, const Fork& fork, Arm then_arm, Arm else_arm) {
  emitter.builder.set_location(fork.location);
  const Outcome& a = then_arm.outcome;
  const Outcome& b = else_arm.outcome;
  Yields yields(emitter, fork, then_arm.region, else_arm.region);
  Outcome merged{.may_return = a.may_return || b.may_return,
                 .return_statement = (a.result ? a : b).return_statement};

  merged.locals = a.locals && b.locals ? common_scope(*a.locals, *b.locals)
                  : a.locals           ? a.locals
                                       : b.locals;
  if (merged.locals) {
    for (Variable& variable : merged.locals->variables()) {
      if (variable.last_count && fork.defines(tiles_in(variable.last_count)[0]))
        variable.last_count = {};
      if (!variable.value) continue;
      yields.add(variable.value, value_in(a.locals, variable.name),
                 value_in(b.locals, variable.name));
    }
  }
  check_results(a, b);
  yields.add(merged.result, a.result, b.result);
  Value has_returned;
  if (merged.locals && merged.may_return) {
    const Value if_true = returned_flag(emitter, a);
    yields.add(has_returned, if_true, returned_flag(emitter, b));
  }
  yields.emit();
  if (has_returned) merged.has_returned = has_returned.as<TileObject>()->tile();
  return merged;
}

}  // namespace kp::frontend
