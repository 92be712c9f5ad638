#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <map>
#include <memory>
#include <span>
#include <string>

namespace kp::emulator {

/// Fills what nothing has written yet. It is huge or a NaN in every type, and never an address.
inline constexpr int kJunkByte = 0x7D;

/// Global memory. Allocations lie far apart, and no address is ever used twice.
class DeviceMemory {
 public:
  struct Allocation {
    uint64_t address;
    size_t bytes;
    bool is_constant;
    std::unique_ptr<std::byte, decltype(&std::free)> data;
  };

  explicit DeviceMemory(size_t capacity) : capacity_(capacity) {}

  uint64_t allocate(size_t bytes, bool is_constant = false);
  void free(uint64_t address);

  /// The allocation that holds all these bytes, or null.
  const Allocation* find(uint64_t address, size_t bytes) const;
  /// For the host. Throws if no allocation holds them all.
  std::span<std::byte> view(uint64_t address, size_t bytes) const;
  /// Where an address lies in relation to the nearest allocation.
  std::string locate(uint64_t address) const;

  size_t capacity() const { return capacity_; }
  size_t available() const { return capacity_ - used_; }

 private:
  const Allocation* last_up_to(uint64_t address) const;

  std::map<uint64_t, Allocation> allocations_;
  uint64_t next_address_ = 0x7000'0000'0000;
  size_t capacity_;
  size_t used_ = 0;
};

}  // namespace kp::emulator
