#pragma once

#include <set>
#include <span>

#include "checks/checker.h"
#include "checks/kernel_facts.h"

namespace kp::checks {

/// A `Place` that is cheap to keep.
struct Occasion {
  const ir::Op* op;
  int64_t position;
  Progress progress;
  std::optional<Element> element;
};

/// "element 3 of `out`".
std::string describe(const Element& element);

/// The first byte of each allocation that a site may reach with these arguments.
std::vector<Address> reach_of(const AccessSite& site, std::span<const Bits> arguments);

/// The kinds of site that may touch some memory in one launch.
struct Traffic {
  bool loads = false;
  bool stores = false;
  bool atomics = false;
  bool acquires = false;
  /// Some of the memory has yet to be written.
  bool has_gaps = false;

  bool reads() const { return loads || atomics; }
  bool writes() const { return stores || atomics; }
};

/// What the checks of one launch share: its arguments, the words for them, and the log.
class LaunchScope {
 public:
  LaunchScope(const KernelFacts& facts, const vm::Launch& launch, Checker& checker);

  const KernelFacts& facts() const { return facts_; }
  const ir::Kernel& kernel() const { return facts_.kernel(); }
  const Grid& grid() const { return launch_.grid; }
  int64_t program_count() const { return count_programs(grid()); }
  std::span<const Bits> arguments() const { return launch_.arguments; }
  const DeviceProfile& device() const { return checker_.device; }
  ShadowMemory& shadows() const { return checker_.shadows; }
  UnwrittenMemory& unwritten() const { return checker_.unwritten; }

  /// Of each allocation that the launch may reach, by its first byte.
  const std::map<Address, Traffic>& traffic() const { return traffic_; }
  /// Of all that one site may reach, itself included.
  const Traffic& traffic_at(const AccessSite& site) const { return site_traffic_[site.number]; }
  /// Whether the site's accesses can be one side of a race between programs.
  bool may_race(const AccessSite& site) const;

  Element element_at(const AccessSite& site, Address address) const;
  /// "program (1, 0, 0)".
  std::string describe_program(int64_t position) const;
  Place place_of(const Occasion& occasion) const;
  /// Of the program that is running.
  Occasion occasion_of(const vm::OpEvent& event, std::optional<Element> element = {}) const {
    return {&event.op(), event.program().position, progress, std::move(element)};
  }

  /// Reports once for each op, topic and verdict, so it may be called for every lane.
  void report(Topic topic, Verdict verdict, const Occasion& occasion, FunctionRef<Wording()> word);
  bool has_reported(Topic topic, Verdict verdict, const ir::Op& op) const {
    return reported_.contains({&op, topic, verdict});
  }

  /// Of the program that is running.
  Progress progress;

 private:
  const KernelFacts& facts_;
  const vm::Launch& launch_;
  Checker& checker_;
  std::map<Address, Traffic> traffic_;
  std::vector<Traffic> site_traffic_;
  std::set<std::tuple<const ir::Op*, Topic, Verdict>> reported_;
};

}  // namespace kp::checks
