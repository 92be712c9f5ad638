#include "tensor/tensor.h"

#include "support/diagnostic.h"
#include "tensor/device_memory.h"

namespace kp::tensor {
namespace {

/// Positive if `a` belongs outside `b`, negative if inside, and 0 if no operand can tell.
int compare_dims(int64_t a, int64_t b, const Dims& shape, std::span<const Dims> operand_strides) {
  for (const Dims& strides : operand_strides) {
    if (strides[a] == 0 || strides[b] == 0) continue;
    if (strides[a] != strides[b]) return strides[a] > strides[b] ? 1 : -1;
    if (shape[a] > shape[b]) return 1;
  }
  return 0;
}

bool is_dense_in(const Tensor& tensor, const Dims& order) {
  int64_t expected = 1;
  for (int i = order.size(); i-- > 0;) {
    const int64_t size = tensor.shape[order[i]];
    if (size != 1 && tensor.strides[order[i]] != expected) return tensor.numel() == 0;
    expected *= size;
  }
  return true;
}

}  // namespace

std::string_view name_of(Device device) { return device == Device::Cpu ? "cpu" : "cuda:0"; }

Tensor Tensor::allocate(const Dims& shape, ScalarType type, Device device, Allocation::Fill fill) {
  return allocate(shape, contiguous_strides(shape), type, device, fill);
}

Tensor Tensor::allocate(const Dims& shape, const Dims& strides, ScalarType type, Device device,
                        Allocation::Fill fill) {
  for (const int64_t size : shape) {
    if (size < 0) {
      throw error("RuntimeError", "Trying to create tensor with negative dimension {}: {}", size,
                  shape.str());
    }
  }
  Tensor tensor{nullptr, type, 0, shape, strides};
  const int64_t bytes = Dims{tensor.extent(), static_cast<int64_t>(byte_size(type))}.product();
  tensor.storage = make_storage(bytes, fill, device);
  return tensor;
}

bool Tensor::is_contiguous() const { return is_dense_in(*this, Dims::identity(rank())); }

bool Tensor::is_dense() const { return is_dense_in(*this, memory_order()); }

Dims Tensor::memory_order() const { return order_by_strides(shape, {&strides, 1}); }

Dims Tensor::preserved_strides() const {
  const Dims order = memory_order();
  return is_dense_in(*this, order) ? strides : dense_strides(shape, order);
}

int64_t Tensor::extent() const {
  if (numel() == 0) return 0;
  int64_t total = 1;
  for (int dim = 0; dim < rank(); ++dim) {
    int64_t reach = 0;
    if (__builtin_mul_overflow(shape[dim] - 1, strides[dim], &reach) ||
        __builtin_add_overflow(total, reach, &total)) {
      throw error("RuntimeError",
                  "Storage size calculation overflowed with sizes={} and strides={}", shape.str(),
                  strides.str());
    }
  }
  return total;
}

Dims order_by_strides(const Dims& shape, std::span<const Dims> operand_strides) {
  // An insertion sort from the innermost end, which steps over undecided pairs as PyTorch does.
  Dims order = Dims::identity(shape.size());
  for (int start = order.size() - 2; start >= 0; --start) {
    int moving = start;
    for (int inner = start + 1; inner < order.size(); ++inner) {
      const int verdict = compare_dims(order[inner], order[moving], shape, operand_strides);
      if (verdict < 0) break;
      if (verdict == 0) continue;
      std::swap(order[inner], order[moving]);
      moving = inner;
    }
  }
  return order;
}

void check_same_device(const Tensor& a, const Tensor& b) {
  if (a.device() == b.device()) return;
  throw error("RuntimeError",
              "Expected all tensors to be on the same device, but found at least two devices, "
              "cuda:0 and cpu!")
      .help("create both with `device=\"cuda\"`, or move one with `.cuda()` or `.cpu()`");
}

}  // namespace kp::tensor
