#pragma once

#include <optional>

#include "python/object.h"
#include "tensor/tensor.h"

/// The small objects that describe a tensor: its dtype, device, size and memory format.
namespace kp::modules {

/// `torch.dtype`.
class DTypeObject final : public py::Object {
 public:
  static py::Type py_type;
  static constexpr bool kIsLeaf = true;

  explicit DTypeObject(ScalarType scalar_type) : Object(py_type), scalar_type(scalar_type) {}
  std::string repr() override;

  const ScalarType scalar_type;
};

/// `torch.device`, which can name devices that no tensor here can be on.
class DeviceObject final : public py::Object {
 public:
  static py::Type py_type;
  static constexpr bool kIsLeaf = true;

  DeviceObject(std::string kind, std::optional<int64_t> index)
      : Object(py_type), kind(std::move(kind)), index(index) {}

  py::Value compare(py::CompareOperator op, const py::Value& other) override;
  int64_t hash() override;
  std::string repr() override;
  std::string str() override;

  const std::string kind;
  const std::optional<int64_t> index;
};

/// Run state. New tensors go to the last device, and `with torch.device(...)` pushes one.
struct DefaultDevices {
  std::vector<tensor::Device> stack{tensor::Device::Cpu};
};

enum class MemoryFormat : uint8_t { Preserve, Contiguous, ChannelsLast };

/// The run's one object for that type, such as `torch.float16`.
py::Value dtype_value(ScalarType type);
py::Value device_value(tensor::Device device);
/// A `torch.Size`, and a plain tuple.
py::Value size_value(const tensor::Dims& shape);
py::Value tuple_value(const tensor::Dims& dims);

/// Takes a `torch.dtype`, or the builtin `bool`, `int` or `float`.
std::optional<ScalarType> as_dtype(const py::Value& value);
/// Takes a `torch.device`, a string or a GPU's number.
tensor::Device to_device(const py::Value& value);
/// `fallback` stands for None.
MemoryFormat to_memory_format(const py::Value& value, MemoryFormat fallback);
/// The strides of a fresh tensor of `model`'s shape.
tensor::Dims strides_in(MemoryFormat format, const tensor::Tensor& model);

void define_descriptors(py::Namespace& torch);

}  // namespace kp::modules
