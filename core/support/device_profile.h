#pragma once

#include <cstdint>
#include <string>

#include "support/grid.h"

namespace kp {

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

}  // namespace kp
