#pragma once

#include <array>
#include <memory>
#include <span>
#include <string>

#include "ir/ir.h"

namespace kp::runtime {

using Grid = std::array<int32_t, 3>;

/// What scripts learn when they ask about the GPU, and the limits that launches must keep.
struct DeviceProfile {
  std::string name;
  int major = 0;  ///< The compute capability.
  int minor = 0;
  int multiprocessor_count = 0;
  int warp_size = 0;
  int max_threads_per_block = 0;
  int max_threads_per_multiprocessor = 0;
  int registers_per_multiprocessor = 0;
  /// In bytes, as are the sizes below.
  int max_shared_memory_per_block = 0;
  int shared_memory_per_multiprocessor = 0;
  int l2_cache_size = 0;
  int64_t total_memory = 0;
  int clock_khz = 0;
  int memory_clock_khz = 0;
  int memory_bus_bits = 0;
  Grid max_grid{};
};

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
