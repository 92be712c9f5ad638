#pragma once

#include <map>
#include <memory>

#include "checks/findings.h"
#include "checks/shadow.h"
#include "vm/launch.h"

namespace kp::checks {

/// Launches that a script will not see: unchecked, silent, and undone by `rewind`.
class Trials {
 public:
  /// Keeps an allocation's contents, the first time that a launch may change them.
  void save(Address allocation);
  bool has_saved(Address address) const { return saved_.contains(allocation_id(address)); }
  void rewind() const;

 private:
  std::map<uint32_t, std::vector<std::byte>> saved_;
};

/// The checks of one run of a script.
struct Checker {
  Checker(DeviceProfile device, Console& console, FindingLog::HostPath host_path)
      : device(std::move(device)), log(console, host_path) {}

  DeviceProfile device;
  FindingLog log;
  ShadowMemory shadows;
  /// While it is set, launches are trials.
  std::optional<Trials> trials;
};

/// A kernel that is checked as it runs, on one thread and in one fixed order.
class CheckedKernel {
 public:
  /// `kernel` is verified, and `checker` must outlive this.
  CheckedKernel(const ir::Kernel& kernel, Checker& checker);
  ~CheckedKernel();

  void run(const vm::Launch& launch);

 private:
  class Watcher;
  std::unique_ptr<Watcher> watcher_;
};

}  // namespace kp::checks
