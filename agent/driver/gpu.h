#pragma once

#include <string>

#include "driver/driver.h"
#include "support/device_profile.h"

namespace kp::agent {

/// The GPU has stopped in the middle of a kernel. Only a new process can use it again.
class GpuFault : public Error {
 public:
  explicit GpuFault(Error cause) : Error(std::move(cause)) {}
};

/// One GPU, whose primary context is current on the thread that made this until the process ends.
class Gpu {
 public:
  /// Throws an error that says what is missing.
  Gpu(const std::string& library, int ordinal);
  Gpu(const Gpu&) = delete;
  Gpu& operator=(const Gpu&) = delete;

  const Driver& driver() const { return driver_; }
  const DeviceProfile& profile() const { return profile_; }
  /// Whether the driver is the tests' stand-in, whose timings mean nothing.
  bool is_emulated() const;
  /// The compute capability times ten.
  int architecture() const { return profile_.major * 10 + profile_.minor; }
  size_t free_memory() const;

  /// As `Driver::check`, but throws a `GpuFault` for a result that has ruined the context. Any call
  /// may be the first to report the fault of an earlier launch.
  void check(CUresult result, std::string_view action) const;
  /// Waits for all that has been queued.
  void synchronize() const;

 private:
  Driver driver_;
  DeviceProfile profile_;
};

}  // namespace kp::agent
