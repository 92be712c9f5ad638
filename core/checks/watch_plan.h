#pragma once

#include <bitset>

#include "checks/launch_scope.h"
#include "checks/marks.h"
#include "ir/queries.h"

namespace kp::checks {

/// Something of which a kernel has shown a sign, so that it is worth the price of a close look.
/// The first four are the kinds of `Suspicion`.
enum class Concern : uint8_t { NonFinite, Unfilled, Overflow, Uninitialised, Race, Lanes, Hint };
inline constexpr size_t kConcernCount = 7;

/// Which of a kernel's ops the checks watch. It begins with the few that show a sign of each
/// concern, and only grows, so that the kernel is seldom compiled again.
class WatchPlan {
 public:
  explicit WatchPlan(const KernelFacts& facts);

  bool has(Concern concern) const { return concerns_[static_cast<size_t>(concern)]; }
  /// Whether findings can be made, which must say how far their program had come.
  bool is_close() const { return concerns_.any(); }
  bool follows_marks() const;
  void add(Concern concern);
  /// Adds what this launch's arguments call for.
  void fit(const LaunchScope& scope);
  /// Whether `interest_in` may answer otherwise than when this was last called.
  bool take_change() { return std::exchange(has_changed_, false); }

  vm::Observer::Interest interest_in(const ir::Op& op) const;

  /// Whether the op's result may be the first to be suspect in that way.
  bool is_source(Suspicion kind, const ir::Op& op) const {
    return !op.results.empty() && sources_[static_cast<size_t>(kind)].contains(op.results[0]);
  }
  /// Whether such marks are made there.
  bool marks_at(Suspicion kind, const ir::Op& op) const {
    return has(static_cast<Concern>(kind)) && is_source(kind, op);
  }
  /// Whether a store or an atomic may write a NaN or an infinity that the kernel made.
  bool may_write_non_finite(const AccessSite& site) const {
    return after_non_finite_.contains(site.op->operands[value_index(*site.op)]);
  }

 private:
  void add_source(Suspicion kind, const ir::Op& op);
  std::vector<ir::ValueId> sources_of(Suspicion kind) const;
  void find_marked_values();
  vm::Observer::Interest interest_in(const AccessSite& site) const;

  const KernelFacts& facts_;
  std::bitset<kConcernCount> concerns_;
  /// For each kind of suspicion.
  std::vector<ValueSet> sources_;
  ValueSet after_non_finite_;
  /// Those that may have a mark of a kind that is followed.
  ValueSet marked_;
  /// The loads that have read what the same launch may write.
  ValueSet contested_;
  bool has_changed_ = false;
};

}  // namespace kp::checks
