#include "runtime/device.h"

namespace kp::runtime {

DeviceProfile h100_profile() {
  constexpr int kKiB = 1024;
  return {.name = "NVIDIA H100 80GB HBM3 (simulated)",
          .major = 9,
          .minor = 0,
          .multiprocessor_count = 132,
          .warp_size = 32,
          .max_threads_per_block = 1024,
          .max_threads_per_multiprocessor = 2048,
          .registers_per_multiprocessor = 65536,
          .max_shared_memory_per_block = 227 * kKiB,
          .shared_memory_per_multiprocessor = 228 * kKiB,
          .l2_cache_size = 50 * kKiB * kKiB,
          .total_memory = int64_t{80} * kKiB * kKiB * kKiB,
          .clock_khz = 1'980'000,
          .memory_clock_khz = 2'619'000,
          .memory_bus_bits = 5120,
          .max_grid = {INT32_MAX, 65535, 65535}};
}

}  // namespace kp::runtime
