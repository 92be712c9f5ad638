#include "checks/kernel_facts.h"

#include <algorithm>
#include <span>

#include "ir/queries.h"
#include "vm/observed_access.h"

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

bool is_offset_or_pointer(ir::ElementType element) {
  return element.is_pointer() || (is_integer(element.scalar) && element.scalar != ScalarType::Bool);
}

}  // namespace

KernelFacts::KernelFacts(const ir::Kernel& kernel)
    : kernel_(kernel), values_(kernel.values.size()), feeds_address_(kernel) {
  read(kernel.body);
  const ir::PointerOrigins origins(kernel);
  const bool is_fenced = has_fence(kernel.body);
  ir::for_each_program_op(kernel.body, [&](const ir::Op& op) {
    ops_.push_back(&op);
    if (!ir::is_access(op)) return;
    const auto number = static_cast<uint32_t>(sites_.size());
    const ScalarType element = vm::AccessShape(kernel, op).element;
    site_numbers_[&op] = number;
    sites_.push_back({&op, number, element, byte_size(element), origins.of(op.operands[0])});
    find_ordering(sites_.back(), is_fenced);
    trace(op.operands[0], feeds_address_,
          [&](ValueId value) { return is_offset_or_pointer(kernel.type(value).element); });
  });
  for (const ir::Op* op : ops_) {
    if (op->kind == OpKind::While) find_polls(*op);
  }
  // Output cannot be taken back, and what a function of scalars loads is not saved.
  for_each_op(kernel.body, [&](const ir::Op& op) {
    if (op.kind == OpKind::Print || (is_access(op) && site_of(op) == nullptr)) may_restart_ = false;
  });
}

const AccessSite* KernelFacts::site_of(const ir::Op& op) const {
  const auto found = site_numbers_.find(&op);
  return found == site_numbers_.end() ? nullptr : &sites_[found->second];
}

bool KernelFacts::has(OpKind kind) const {
  return std::ranges::find(ops_, kind, &ir::Op::kind) != ops_.end();
}

ValueSet KernelFacts::downstream(std::vector<ValueId> values) const {
  ValueSet reached(kernel_);
  while (!values.empty()) {
    const ValueId value = values.back();
    values.pop_back();
    if (!reached.insert(value)) continue;
    values.insert(values.end(), of(value).derived.begin(), of(value).derived.end());
    for (const ir::Op* user : users(value)) {
      if (user->kind == OpKind::Load) values.push_back(user->results[0]);
    }
  }
  return reached;
}

void KernelFacts::read(const ir::Region& region) {
  for (const ValueId value : region.yields) of(value).is_yielded = true;
  for (const ir::Op& op : region.ops) {
    const ir::Effect effect = effect_of(op.kind);
    for (const ValueId value : op.operands) of(value).users.push_back(&op);
    for (const ValueId result : op.results) {
      of(result).definition = &op;
      if (effect != ir::Effect::Pure) continue;
      for (const ValueId operand : op.operands) link(operand, result);
    }
    if (effect == ir::Effect::Control) link_regions(op);
    for (const ir::Region& inner : op.regions) read(inner);
  }
}

void KernelFacts::link(ValueId source, ValueId derived) {
  of(derived).sources.push_back(source);
  of(source).derived.push_back(derived);
}

void KernelFacts::link_regions(const ir::Op& op) {
  ir::for_each_handover(op, [&](ValueId from, ValueId to) { link(from, to); });
  if (op.kind == OpKind::For) link(op.operands[0], op.regions[0].arguments[0]);
}

template <typename Follows>
void KernelFacts::trace(ValueId start, ValueSet& reached, Follows follows) const {
  for (std::vector<ValueId> pending{start}; !pending.empty();) {
    const ValueId value = pending.back();
    pending.pop_back();
    if (!follows(value) || !reached.insert(value)) continue;
    pending.insert(pending.end(), of(value).sources.begin(), of(value).sources.end());
  }
}

void KernelFacts::find_ordering(AccessSite& site, bool is_fenced) const {
  const ir::Op& op = *site.op;
  if (site.is_load()) site.acquires = op.get<ir::AccessAttr>().is_volatile;
  if (!site.is_atomic()) return;
  using Order = ir::AtomicAttr::Order;
  const auto& atomic = op.get<ir::AtomicAttr>();
  const Order order = is_fenced ? Order::AcquireRelease : atomic.order;
  if (atomic.scope == ir::AtomicAttr::Scope::Cta || order == Order::Relaxed) return;
  site.releases = order != Order::Acquire;
  // A program that ignores the old value cannot know whom it came after.
  const bool is_used = !users(op.results[0]).empty() || is_yielded(op.results[0]);
  site.acquires = order != Order::Release && is_used;
}

void KernelFacts::find_polls(const ir::Op& loop) {
  ValueSet decides(kernel_);
  trace(loop.regions[0].yields[0], decides, [](ValueId) { return true; });
  for (const ir::Region& region : loop.regions) {
    ir::for_each_program_op(region, [&](const ir::Op& op) {
      if (!ir::is_access(op) || op.results.empty() || !decides.contains(op.results[0])) return;
      AccessSite& site = sites_[site_numbers_.at(&op)];
      site.polls = site.is_atomic() || site.acquires;
    });
  }
}

}  // namespace kp::checks
