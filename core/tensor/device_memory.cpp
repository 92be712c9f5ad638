#include "tensor/device_memory.h"

#include <algorithm>

namespace kp::tensor {
namespace {

class DeviceStorage : public Storage {
 public:
  DeviceStorage(uint64_t bytes, Allocation::Fill fill) : Storage(bytes, fill, Device::Cuda) {
    DeviceMemory& memory = device_memory();
    memory.live_bytes += charge();
    memory.peak_bytes = std::max(memory.peak_bytes, memory.live_bytes);
  }
  ~DeviceStorage() { device_memory().live_bytes -= charge(); }

 private:
  /// PyTorch's allocator hands out whole blocks.
  uint64_t charge() const {
    constexpr uint64_t kBlock = 512;
    return (allocation.size() + kBlock - 1) / kBlock * kBlock;
  }
};

}  // namespace

DeviceMemory& device_memory() {
  static DeviceMemory memory;
  return memory;
}

std::shared_ptr<Storage> make_storage(uint64_t bytes, Allocation::Fill fill, Device device) {
  if (device == Device::Cuda) return std::make_shared<DeviceStorage>(bytes, fill);
  return std::make_shared<Storage>(bytes, fill, device);
}

}  // namespace kp::tensor
