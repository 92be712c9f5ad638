#include "ir/queries.h"

#include <span>

namespace kp::ir {

void for_each_op(const Region& region, FunctionRef<void(const Op&)> visit) {
  for (const Op& op : region.ops) {
    visit(op);
    for (const Region& inner : op.regions) for_each_op(inner, visit);
  }
}

void for_each_program_op(const Region& body, FunctionRef<void(const Op&)> visit) {
  for (const Op& op : body.ops) {
    visit(op);
    if (effect_of(op.kind) != Effect::Control) continue;
    for (const Region& region : op.regions) for_each_program_op(region, visit);
  }
}

bool is_access(const Op& op) {
  const Effect effect = effect_of(op.kind);
  return effect == Effect::Reads || effect == Effect::Writes;
}

std::string_view access_noun(OpKind access) {
  if (access == OpKind::Load) return "load";
  return access == OpKind::Store ? "store" : "atomic";
}

void for_each_handover(const Op& control, FunctionRef<void(ValueId, ValueId)> visit) {
  const size_t count = control.results.size();
  const bool is_loop = control.kind != OpKind::If;
  for (size_t i = 0; i < count; ++i) {
    const ValueId result = control.results[i];
    visit(is_loop ? std::span(control.operands).last(count)[i] : control.regions[0].yields[i],
          result);
    visit(control.regions.back().yields[i], result);
    if (!is_loop) continue;
    for (const Region& region : control.regions) {
      visit(result, std::span(region.arguments).last(count)[i]);
    }
  }
}

}  // namespace kp::ir
