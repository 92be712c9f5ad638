#pragma once

#include <map>
#include <string>
#include <vector>

#include "driver/memory.h"
#include "lowering/abi.h"
#include "support/allocation.h"

namespace kp::agent {

/// The GPU's copies of a script's allocations, found by the script's addresses.
class Buffers {
 public:
  explicit Buffers(const Gpu& gpu) : gpu_(gpu) {}

  void allocate(Address address, uint64_t size);
  void free(Address address);
  /// These two throw unless the range lies in a buffer.
  void write(Address address, uint64_t offset, std::string_view bytes);
  std::string read(Address address, uint64_t offset, uint64_t size);

  /// The buffer that a pointer names, wherever it has strayed; or null.
  DeviceMemory* find(Address pointer);
  /// Zero for a pointer that names no buffer.
  uint64_t device_address(Address pointer) const;
  std::vector<DeviceMemory*> all();
  /// Sorted by script address.
  std::vector<AddressMapping> mappings() const;

 private:
  struct Buffer {
    Address address;
    DeviceMemory memory;
  };

  DeviceMemory& holding(Address address, uint64_t offset, uint64_t size);

  const Gpu& gpu_;
  std::map<uint32_t, Buffer> by_id_;
};

}  // namespace kp::agent
