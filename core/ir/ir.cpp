#include "ir/ir.h"

namespace kp::ir {

std::vector<CallSite> Kernel::call_path(LocationId location) const {
  std::vector<CallSite> path;
  while (location != LocationId::None) {
    const Location& step = locations[static_cast<uint32_t>(location)];
    path.push_back(step.site);
    location = step.caller;
  }
  return path;
}

std::string_view name_of(OpKind kind) {
  constexpr std::string_view kNames[] = {
#define KP_OP(name, effect, attribute) #name,
#include "ir/ops.def"
  };
  return kNames[static_cast<int>(kind)];
}

Effect effect_of(OpKind kind) {
  constexpr Effect kEffects[] = {
#define KP_OP(name, effect, attribute) Effect::effect,
#include "ir/ops.def"
  };
  return kEffects[static_cast<int>(kind)];
}

}  // namespace kp::ir
