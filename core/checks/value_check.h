#pragma once

#include "checks/origins.h"

namespace kp::checks {

/// Follows suspect values from the op that makes them to memory, an address or a branch.
class ValueCheck {
 public:
  /// What an op can do to marks beyond passing them on, by its first result.
  enum class Risk : uint8_t { None, Overflow, NonFinite };
  static std::vector<Risk> find_risks(const KernelFacts& facts);

  ValueCheck(LaunchScope& scope, const std::vector<Risk>& risks);

  void before_access(const AccessSite& site, const vm::OpEvent& event, MarkedValues& marked);
  void after_pure_op(const vm::OpEvent& event, MarkedValues& marked);

  void before_control(const vm::OpEvent& event, MarkedValues& marked);
  void enter(const vm::OpEvent& event, size_t region, MarkedValues& marked);
  void leave(const vm::OpEvent& event, size_t region, MarkedValues& marked);

 private:
  class Access;

  void check_branch(const vm::OpEvent& event, const Marks& condition);

  LaunchScope& scope_;
  const std::vector<Risk>& risks_;
  Origins origins_;
  /// For each site.
  std::vector<bool> may_read_uninitialised_;
};

}  // namespace kp::checks
