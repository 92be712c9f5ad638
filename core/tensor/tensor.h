#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "support/allocation.h"
#include "support/scalar_type.h"
#include "tensor/dims.h"

namespace kp::tensor {

/// A label only: all tensors live in host memory.
enum class Device : uint8_t { Cpu, Cuda };

/// "cpu" or "cuda:0".
std::string_view name_of(Device device);

/// The memory that a tensor and its views share.
struct Storage {
  Storage(uint64_t bytes, Allocation::Fill fill, Device device)
      : allocation(bytes, fill), device(device) {}

  Allocation allocation;
  Device device;
  /// Counts in-place updates by host code, so that autograd can tell that a saved value is stale.
  uint32_t version = 0;
};

/// A strided view of a storage. Copies of it share the elements.
struct Tensor {
  std::shared_ptr<Storage> storage;
  ScalarType type = ScalarType::F32;
  /// The offset and the strides count elements, and are never negative.
  int64_t offset = 0;
  Dims shape;
  Dims strides;

  /// Contiguous, and with unspecified contents unless `fill` says otherwise.
  static Tensor allocate(const Dims& shape, ScalarType type, Device device,
                         Allocation::Fill fill = Allocation::Fill::Unspecified);
  static Tensor allocate(const Dims& shape, const Dims& strides, ScalarType type, Device device,
                         Allocation::Fill fill = Allocation::Fill::Unspecified);

  int rank() const { return shape.size(); }
  int64_t numel() const { return shape.product(); }
  Device device() const { return storage->device; }
  size_t element_bytes() const { return byte_size(type); }
  int64_t byte_offset() const { return offset * static_cast<int64_t>(element_bytes()); }
  /// The first element.
  std::byte* data() const { return storage->allocation.data() + byte_offset(); }
  template <typename T>
  T* data_as() const {
    return reinterpret_cast<T*>(data());
  }
  /// The first element as kernels see it: `data_ptr()`.
  Address address() const { return storage->allocation.address() + byte_offset(); }

  bool is_contiguous() const;
  /// Whether some order of the dimensions is contiguous.
  bool is_dense() const;
  /// The dimensions from the largest stride to the smallest.
  Dims memory_order() const;
  /// Strides for a fresh tensor that is laid out like this one.
  Dims preserved_strides() const;
  /// The number of elements from the first to the last, gaps included.
  int64_t extent() const;
};

/// Sorts the dimensions of `shape`, outermost first, as several operands lay them out. Earlier
/// operands have the first say, and a stride of 0 has none.
Dims order_by_strides(const Dims& shape, std::span<const Dims> operand_strides);

/// Throws PyTorch's error for an operation on tensors of two devices.
void check_same_device(const Tensor& a, const Tensor& b);

}  // namespace kp::tensor
