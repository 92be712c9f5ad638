#pragma once

#include <span>
#include <string>

#include "driver/gpu.h"

namespace kp::agent {

/// A block of a GPU's memory. Everything here happens in order with launches; callers keep ranges
/// within the block.
class DeviceMemory {
 public:
  /// Aligned to 256 bytes, and not cleared. Throws an "OutOfMemoryError".
  DeviceMemory(const Gpu& gpu, uint64_t size);
  ~DeviceMemory();
  DeviceMemory(DeviceMemory&& other) noexcept;
  DeviceMemory& operator=(DeviceMemory&& other) noexcept;

  uint64_t address() const { return address_; }
  uint64_t size() const { return size_; }

  void write(uint64_t offset, std::span<const std::byte> bytes);
  /// Waits for earlier work.
  std::string read(uint64_t offset, uint64_t count) const;
  /// These two only queue the work.
  void clear(uint64_t count);
  void copy_from(const DeviceMemory& source);

 private:
  const Gpu* gpu_;
  CUdeviceptr address_ = 0;
  uint64_t size_;
};

}  // namespace kp::agent
