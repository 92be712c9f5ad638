#pragma once

#include <cstdint>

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

/// Starts each record in the log; the runner zeroes the log first. A print is followed by each
/// value's elements in row-major order, as 8 bytes each. A failed assertion is followed by the
/// row-major index of its first false element, as 8 bytes, and ends its program. One program's
/// records lie in the order in which it made them.
struct LogHeader {
  /// One more than the site's index.
  uint32_t site_number;
  uint32_t program_id[3];
};

}  // namespace kp::agent
