#pragma once

#include <set>
#include <span>

#include "checks/findings.h"
#include "checks/kernel_facts.h"
#include "checks/shadow.h"

namespace kp::checks {

/// What the checks of one launch share: its arguments, the words for them, and the log.
class LaunchScope {
 public:
  LaunchScope(const KernelFacts& facts, const Grid& grid, std::span<const Bits> arguments,
              ShadowMemory& shadows, FindingLog& log)
      : facts_(facts), grid_(grid), arguments_(arguments), shadows_(shadows), log_(log) {}

  const KernelFacts& facts() const { return facts_; }
  const ir::Kernel& kernel() const { return facts_.kernel(); }
  ShadowMemory& shadows() const { return shadows_; }

  /// The first byte of each allocation that a site may reach in this launch.
  std::vector<Address> reach_of(const AccessSite& site) const;

  /// "element 3 of `out`", counted from the argument's pointer.
  std::string describe_element(const AccessSite& site, Address address) const;
  /// "program (1, 0, 0)".
  std::string describe_program(int64_t position) const;
  Place place_of(const ir::Op& op, int64_t position) const;

  /// Reports once for each op, topic and verdict, so it may be called for every lane.
  void report(Topic topic, Verdict verdict, const ir::Op& op, int64_t position,
              FunctionRef<Wording()> word);

 private:
  const KernelFacts& facts_;
  Grid grid_;
  std::span<const Bits> arguments_;
  ShadowMemory& shadows_;
  FindingLog& log_;
  std::set<std::tuple<const ir::Op*, Topic, Verdict>> reported_;
};

}  // namespace kp::checks
