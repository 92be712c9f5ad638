#include "checks/kernel_facts.h"

#include <algorithm>
#include <span>

namespace kp::checks {

using ir::OpKind;
using ir::ValueId;

namespace {

/// The front end spells a fence of inline PTX as a map that holds a barrier.
bool has_fence(const ir::Region& region, bool is_in_map = false) {
  return std::ranges::any_of(region.ops, [&](const ir::Op& op) {
    if (op.kind == OpKind::Barrier) return is_in_map;
    return std::ranges::any_of(op.regions, [&](const ir::Region& inner) {
      return has_fence(inner, op.kind == OpKind::Map);
    });
  });
}

}  // namespace

KernelFacts::KernelFacts(const ir::Kernel& kernel)
    : kernel_(kernel),
      definitions_(kernel.values.size()),
      sources_(kernel.values.size()),
      is_used_(kernel.values.size()),
      feeds_address_(kernel.values.size()) {
  read(kernel.body);
  const bool is_fenced = has_fence(kernel.body);
  for (AccessSite& site : sites_) complete(site, is_fenced);
}

const AccessSite* KernelFacts::site_of(const ir::Op& op) const {
  const ir::Effect effect = effect_of(op.kind);
  if (effect != ir::Effect::Reads && effect != ir::Effect::Writes) return nullptr;
  return &sites_[site_numbers_.at(&op)];
}

void KernelFacts::read(const ir::Region& region) {
  for (const ValueId value : region.yields) is_used_[index_of(value)] = true;
  for (const ir::Op& op : region.ops) {
    const ir::Effect effect = effect_of(op.kind);
    for (const ValueId value : op.operands) is_used_[index_of(value)] = true;
    for (const ValueId result : op.results) {
      definitions_[index_of(result)] = &op;
      if (effect == ir::Effect::Pure) sources_[index_of(result)] = op.operands;
    }
    if (effect == ir::Effect::Control) link_regions(op);
    if (effect == ir::Effect::Reads || effect == ir::Effect::Writes) {
      const auto number = static_cast<uint32_t>(sites_.size());
      site_numbers_[&op] = number;
      sites_.push_back(
          {&op, number, byte_size(kernel_.type(op.operands[0]).element.pointee().storage())});
    }
    for (const ir::Region& inner : op.regions) read(inner);
  }
}

/// A loop's value is one thing, whether it is called an argument or a result.
void KernelFacts::link_regions(const ir::Op& op) {
  const size_t count = op.results.size();
  const bool is_loop = op.kind != OpKind::If;
  for (size_t i = 0; i < count; ++i) {
    std::vector<ValueId>& sources = sources_[index_of(op.results[i])];
    sources.push_back(op.regions.back().yields[i]);
    sources.push_back(is_loop ? std::span(op.operands).last(count)[i] : op.regions[0].yields[i]);
    if (!is_loop) continue;
    for (const ir::Region& region : op.regions) {
      sources_[index_of(std::span(region.arguments).last(count)[i])] = {op.results[i]};
    }
  }
  if (op.kind == OpKind::For) sources_[index_of(op.regions[0].arguments[0])] = {op.operands[0]};
}

template <typename Follows>
void KernelFacts::trace(ValueId start, std::vector<bool>& reached, Follows follows) const {
  for (std::vector<ValueId> pending{start}; !pending.empty();) {
    const ValueId value = pending.back();
    pending.pop_back();
    if (reached[index_of(value)] || !follows(value)) continue;
    reached[index_of(value)] = true;
    pending.insert(pending.end(), sources_[index_of(value)].begin(),
                   sources_[index_of(value)].end());
  }
}

void KernelFacts::complete(AccessSite& site, bool is_fenced) {
  const ir::Op& op = *site.op;
  trace(op.operands[0], feeds_address_, [&](ValueId value) {
    const ir::ElementType element = kernel_.type(value).element;
    return element.is_pointer() ||
           (is_integer(element.scalar) && element.scalar != ScalarType::Bool);
  });

  const auto is_pointer = [&](ValueId value) { return kernel_.type(value).element.is_pointer(); };
  const std::vector<ValueId>& parameters = kernel_.body.arguments;
  std::vector<bool> reached(kernel_.values.size());
  trace(op.operands[0], reached, [&](ValueId value) {
    if (!is_pointer(value)) return false;
    if (const auto found = std::ranges::find(parameters, value); found != parameters.end()) {
      site.parameters.push_back(found - parameters.begin());
    } else if (std::ranges::none_of(sources_[index_of(value)], is_pointer)) {
      site.may_point_anywhere = true;
    }
    return true;
  });

  if (site.is_load()) site.acquires = op.get<ir::AccessAttr>().is_volatile;
  if (!site.is_atomic()) return;
  using Order = ir::AtomicAttr::Order;
  const auto& atomic = op.get<ir::AtomicAttr>();
  const Order order = is_fenced ? Order::AcquireRelease : atomic.order;
  if (atomic.scope == ir::AtomicAttr::Scope::Cta || order == Order::Relaxed) return;
  site.releases = order != Order::Acquire;
  // A program that ignores the old value cannot know whom it came after.
  site.acquires = order != Order::Release && is_used_[index_of(op.results[0])];
}

}  // namespace kp::checks
