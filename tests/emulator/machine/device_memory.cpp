#include "emulator/machine/device_memory.h"

#include <algorithm>
#include <cstring>

#include "emulator/failure.h"

namespace kp::emulator {
namespace {

constexpr uint64_t kGap = uint64_t{1} << 28;
/// The rest of a large allocation costs nothing until it is used.
constexpr size_t kMostJunkBytes = 1 << 20;

}  // namespace

uint64_t DeviceMemory::allocate(size_t bytes, bool is_constant) {
  void* data = bytes <= available() ? std::malloc(std::max<size_t>(bytes, 1)) : nullptr;
  if (data == nullptr) {
    throw failure(CUDA_ERROR_OUT_OF_MEMORY, "{} bytes were asked for, and {} of {} are free", bytes,
                  available(), capacity_);
  }
  std::memset(data, kJunkByte, std::min(bytes, kMostJunkBytes));
  const uint64_t address = next_address_;
  allocations_.emplace(
      address,
      Allocation{address, bytes, is_constant, {static_cast<std::byte*>(data), &std::free}});
  next_address_ += (bytes / kGap + 2) * kGap;
  used_ += bytes;
  return address;
}

void DeviceMemory::free(uint64_t address) {
  const auto found = allocations_.find(address);
  if (found == allocations_.end()) {
    throw failure(CUDA_ERROR_INVALID_VALUE, "no allocation starts at {:#x}", address);
  }
  used_ -= found->second.bytes;
  allocations_.erase(found);
}

const DeviceMemory::Allocation* DeviceMemory::last_up_to(uint64_t address) const {
  const auto after = allocations_.upper_bound(address);
  return after == allocations_.begin() ? nullptr : &std::prev(after)->second;
}

const DeviceMemory::Allocation* DeviceMemory::find(uint64_t address, size_t bytes) const {
  const Allocation* allocation = last_up_to(address);
  const bool holds = allocation != nullptr && bytes <= allocation->bytes &&
                     address - allocation->address <= allocation->bytes - bytes;
  return holds ? allocation : nullptr;
}

std::span<std::byte> DeviceMemory::view(uint64_t address, size_t bytes) const {
  if (bytes == 0) return {};
  const Allocation* allocation = find(address, bytes);
  if (allocation == nullptr) {
    throw failure(CUDA_ERROR_INVALID_VALUE, "{} bytes at {:#x} are out of bounds: {}", bytes,
                  address, locate(address));
  }
  return {allocation->data.get() + (address - allocation->address), bytes};
}

std::string DeviceMemory::locate(uint64_t address) const {
  const Allocation* nearest = last_up_to(address + kGap / 2);
  if (nearest == nullptr || address > nearest->address + nearest->bytes + kGap / 2) {
    return "no live allocation is near";
  }
  return kp::format("that is offset {} of an allocation of {} bytes",
                    static_cast<int64_t>(address - nearest->address), nearest->bytes);
}

}  // namespace kp::emulator
