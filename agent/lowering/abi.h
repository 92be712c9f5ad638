#pragma once

#include <cstdint>

#include "protocol/kernel_interface.h"

/// What compiled kernels and the runner share in device memory.
namespace kp::agent {

/// Scripts see `kp::Address` values, never the GPU's. This pairs the two for one allocation.
struct AddressMapping {
  uint64_t script_address;
  uint64_t device_address;
  uint64_t size;
};

struct LaunchContext {
  /// Bytes that programs have reserved in the log. A record that would end past `log_capacity` is
  /// not written, but still counts here.
  uint64_t log_used;
  uint64_t log_capacity;
  uint64_t log_address;
  uint64_t mapping_count;
  /// Of `mapping_count` mappings, sorted by `script_address`.
  uint64_t mappings_address;
};

using protocol::LogHeader;

}  // namespace kp::agent
