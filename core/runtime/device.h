#pragma once

#include <memory>
#include <span>
#include <string>

#include "ir/ir.h"
#include "support/device_profile.h"

namespace kp::runtime {

using kp::DeviceProfile;
using kp::Grid;

DeviceProfile h100_profile();

/// A kernel that a device has made ready to run.
class LoadedKernel {
 public:
  virtual ~LoadedKernel() = default;
  /// Takes the bits of each parameter, and returns when host code can see the results.
  virtual void launch(const Grid& grid, std::span<const Bits> arguments) = 0;
};

/// Where kernels run.
class Device {
 public:
  virtual ~Device() = default;
  virtual const DeviceProfile& profile() const = 0;
  /// `kernel` is verified. The result must not outlive the device.
  virtual std::unique_ptr<LoadedKernel> load(std::shared_ptr<const ir::Kernel> kernel) = 0;
};

}  // namespace kp::runtime
