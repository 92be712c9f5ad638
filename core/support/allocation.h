#pragma once

#include <cstddef>
#include <cstdint>

namespace kp {

/// A pointer as kernels and `data_ptr()` see it, on every build: an allocation's id in the high
/// bits, and below it an offset biased to the middle of its range. So a pointer that strays to
/// either side still names its allocation, even after a trip through an integer.
using Address = uint64_t;

inline constexpr int kOffsetBits = 40;
inline constexpr int64_t kOffsetBias = int64_t{1} << (kOffsetBits - 1);

constexpr uint32_t allocation_id(Address address) { return address >> kOffsetBits; }
/// Bytes from the start of the allocation.
constexpr int64_t allocation_offset(Address address) {
  return static_cast<int64_t>(address & ((Address{1} << kOffsetBits) - 1)) - kOffsetBias;
}

/// The memory behind a tensor. Only the thread that runs the script makes and destroys these.
class Allocation {
 public:
  enum class Fill : uint8_t { Zero, Unspecified };

  /// Aligned to 64 bytes. Throws an "OutOfMemoryError".
  Allocation(uint64_t size, Fill fill);
  ~Allocation();
  Allocation(const Allocation&) = delete;
  Allocation& operator=(const Allocation&) = delete;

  std::byte* data() const { return data_; }
  size_t size() const { return size_; }
  /// The address of the first byte. The first call makes the allocation reachable by kernels.
  Address address();

  /// The live allocation that `address` names, or null.
  static const Allocation* find(Address address);
  /// The total size of all live allocations.
  static size_t live_bytes();

 private:
  void* block_ = nullptr;
  std::byte* data_ = nullptr;
  size_t size_ = 0;
  uint32_t id_ = 0;
};

}  // namespace kp
