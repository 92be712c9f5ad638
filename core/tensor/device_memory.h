#pragma once

#include "tensor/tensor.h"

/// Counts the memory of the tensors on the GPU, for `torch.cuda`'s queries.
namespace kp::tensor {

struct DeviceMemory {
  uint64_t live_bytes = 0;
  uint64_t peak_bytes = 0;

  void reset_peak() { peak_bytes = live_bytes; }
};

DeviceMemory& device_memory();

std::shared_ptr<Storage> make_storage(uint64_t bytes, Allocation::Fill fill, Device device);

}  // namespace kp::tensor
