#include "tensor/device_memory.h"

#include <algorithm>

namespace kp::tensor {
namespace {

/// PyTorch's allocator hands out whole blocks.
uint64_t charge_for(const Storage& storage) {
  constexpr uint64_t kBlock = 512;
  if (storage.device != Device::Cuda) return 0;
  return (storage.allocation.size() + kBlock - 1) / kBlock * kBlock;
}

struct Release {
  void operator()(Storage* storage) const {
    device_memory().live_bytes -= charge_for(*storage);
    std::unique_ptr<Storage> released(storage);
    if (const Heir receiver = heir.lock()) *receiver = std::move(released);
  }

  Heir::weak_type heir;
};

}  // namespace

DeviceMemory& device_memory() {
  static DeviceMemory memory;
  return memory;
}

std::shared_ptr<Storage> make_storage(uint64_t bytes, Allocation::Fill fill, Device device) {
  std::shared_ptr<Storage> storage(new Storage(bytes, fill, device), Release{});
  DeviceMemory& memory = device_memory();
  memory.live_bytes += charge_for(*storage);
  memory.peak_bytes = std::max(memory.peak_bytes, memory.live_bytes);
  return storage;
}

Heir heir_of(const std::shared_ptr<Storage>& storage) {
  Heir::weak_type& known = std::get_deleter<Release>(storage)->heir;
  Heir heir = known.lock();
  if (!heir) known = heir = std::make_shared<std::shared_ptr<Storage>>();
  return heir;
}

}  // namespace kp::tensor
