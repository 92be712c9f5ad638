#include "ir/pointer_origins.h"

#include <algorithm>

#include "ir/queries.h"

namespace kp::ir {
namespace {

void add(const PointerOrigins::Origins& more, PointerOrigins::Origins& all) {
  all.has_others |= more.has_others;
  for (const size_t parameter : more.parameters) {
    if (std::ranges::count(all.parameters, parameter) == 0) all.parameters.push_back(parameter);
  }
}

}  // namespace

PointerOrigins::PointerOrigins(const Kernel& kernel)
    : kernel_(kernel), sources_(kernel.values.size()) {
  read(kernel.body);
}

void PointerOrigins::read(const Region& region) {
  const auto is_pointer = [&](ValueId value) { return kernel_.type(value).element.is_pointer(); };
  for (const Op& op : region.ops) {
    const Effect effect = effect_of(op.kind);
    if (effect == Effect::Control) {
      for_each_handover(op,
                        [&](ValueId from, ValueId to) { sources_[index_of(to)].push_back(from); });
    }
    for (const Region& inner : op.regions) read(inner);
    if (effect != Effect::Pure || !op.regions.empty()) continue;
    for (const ValueId result : op.results) {
      if (!is_pointer(result)) continue;
      std::ranges::copy_if(op.operands, std::back_inserter(sources_[index_of(result)]), is_pointer);
    }
  }
}

PointerOrigins::Origins PointerOrigins::of(ValueId pointer) const {
  const std::vector<ValueId>& parameters = kernel_.body.arguments;
  Origins origins;
  std::vector<bool> is_reached(sources_.size());
  for (std::vector<ValueId> pending{pointer}; !pending.empty();) {
    const ValueId value = pending.back();
    pending.pop_back();
    if (is_reached[index_of(value)]) continue;
    is_reached[index_of(value)] = true;
    const std::vector<ValueId>& sources = sources_[index_of(value)];
    pending.insert(pending.end(), sources.begin(), sources.end());
    if (!sources.empty()) continue;
    const auto parameter = std::ranges::find(parameters, value);
    if (parameter == parameters.end()) {
      origins.has_others = true;
    } else {
      origins.parameters.push_back(parameter - parameters.begin());
    }
  }
  return origins;
}

MemoryUse memory_use_of(const Kernel& kernel) {
  const PointerOrigins pointers(kernel);
  MemoryUse use;
  for_each_op(kernel.body, [&](const Op& op) {
    if (!is_access(op)) return;
    const PointerOrigins::Origins origins = pointers.of(op.operands[0]);
    if (op.kind != OpKind::Store) add(origins, use.read);
    if (op.kind != OpKind::Load) add(origins, use.written);
  });
  return use;
}

}  // namespace kp::ir
