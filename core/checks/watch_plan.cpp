#include "checks/watch_plan.h"

#include <algorithm>

#include "checks/confinement.h"
#include "checks/new_marks.h"
#include "checks/overflow.h"

namespace kp::checks {
namespace {

constexpr Suspicion kSuspicions[] = {Suspicion::NonFinite, Suspicion::Unfilled, Suspicion::Overflow,
                                     Suspicion::Uninitialised};

bool may_leave_lanes_unfilled(const KernelFacts& facts, const ir::Op& op) {
  return op.kind == ir::OpKind::Load && op.operands.size() == 2 &&
         !masked_lanes_are_confined(facts, op);
}

}  // namespace

WatchPlan::WatchPlan(const KernelFacts& facts)
    : facts_(facts),
      sources_(std::size(kSuspicions), ValueSet(facts.kernel())),
      after_non_finite_(facts.kernel()),
      marked_(facts.kernel()),
      contested_(facts.kernel()) {
  for (const ir::Op* op : facts.ops()) {
    if (may_make_non_finite(facts.kernel(), *op)) add_source(Suspicion::NonFinite, *op);
    if (may_leave_lanes_unfilled(facts, *op)) add_source(Suspicion::Unfilled, *op);
  }
  after_non_finite_ = facts.downstream(sources_of(Suspicion::NonFinite));
  if (!facts.may_restart()) concerns_.set();
}

bool WatchPlan::follows_marks() const {
  return (concerns_ << (kConcernCount - std::size(kSuspicions))).any();
}

void WatchPlan::add(Concern concern) {
  concerns_.set(static_cast<size_t>(concern));
  has_changed_ = true;
}

void WatchPlan::add_source(Suspicion kind, const ir::Op& op) {
  has_changed_ |= sources_[static_cast<size_t>(kind)].insert(op.results[0]);
}

void WatchPlan::fit(const LaunchScope& scope) {
  for (const ir::Op* op : find_overflow_risks(scope)) add_source(Suspicion::Overflow, *op);
  for (const AccessSite& site : facts_.sites()) {
    if (site.is_store()) continue;
    if (scope.traffic_at(site).has_gaps) add_source(Suspicion::Uninitialised, *site.op);
    if (scope.may_race(site)) has_changed_ |= contested_.insert(site.op->results[0]);
  }
  if (has_changed_) find_marked_values();
}

std::vector<ir::ValueId> WatchPlan::sources_of(Suspicion kind) const {
  std::vector<ir::ValueId> values;
  for (const ir::Op* op : facts_.ops()) {
    if (is_source(kind, *op)) values.push_back(op->results[0]);
  }
  return values;
}

void WatchPlan::find_marked_values() {
  std::vector<ir::ValueId> starts;
  for (const Suspicion kind : kSuspicions) {
    if (has(static_cast<Concern>(kind)))
      std::ranges::copy(sources_of(kind), std::back_inserter(starts));
  }
  marked_ = facts_.downstream(std::move(starts));
}

vm::Observer::Interest WatchPlan::interest_in(const AccessSite& site) const {
  const ir::Op& op = *site.op;
  const bool orders = has(Concern::Race) && (site.acquires || site.releases);
  const bool shows_signs = !site.is_load() || contested_.contains(op.results[0]) ||
                           is_source(Suspicion::Unfilled, op) ||
                           is_source(Suspicion::Uninitialised, op);
  return {.before = is_close() || shows_signs,
          .after = orders || site.polls,
          .only_addresses = !is_close() && !site.polls};
}

vm::Observer::Interest WatchPlan::interest_in(const ir::Op& op) const {
  if (const AccessSite* site = facts_.site_of(op)) return interest_in(*site);
  switch (effect_of(op.kind)) {
    case ir::Effect::Control: return {.before = follows_marks(), .regions = is_close()};
    case ir::Effect::Pure:
      return {.before = !has(Concern::Overflow) && is_source(Suspicion::Overflow, op),
              .after = marked_.contains(op.results[0])};
    default: return {.before = op.kind == ir::OpKind::Promise};
  }
}

}  // namespace kp::checks
