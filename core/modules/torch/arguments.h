#pragma once

#include <vector>

#include "modules/torch/descriptors.h"
#include "modules/torch/tensor_object.h"
#include "python/native.h"
#include "tensor/subscript.h"

/// Python values as the tensor layer wants them, and back.
namespace kp::modules {

/// A Python number.
std::optional<tensor::Scalar> as_scalar(const py::Value& value);
py::Value scalar_value(tensor::Scalar scalar);
/// A tensor, which stays borrowed from `value`, or a number.
std::optional<tensor::Operand> as_operand(const py::Value& value);
/// For a NumPy array or any other object with a method `_as_tensor`, what that gives; otherwise
/// the value itself.
py::Value unwrap_array(const py::Value& value);

/// The sizes of `view(2, 3)` and of `view((2, 3))` alike.
tensor::Dims to_sizes(std::span<const py::Value> arguments, std::string_view function);
std::vector<tensor::Index> to_indices(const py::Value& key);
/// None means the default device.
tensor::Device device_or_default(const py::Value& value);

}  // namespace kp::modules

namespace kp::py {

template <>
struct Convert<ScalarType> {
  static ScalarType from(const Value& value, ArgumentSite site);
};
/// An integer, or a sequence of them.
template <>
struct Convert<tensor::Dims> {
  static tensor::Dims from(const Value& value, ArgumentSite site);
};
template <>
struct Convert<tensor::Scalar> {
  static tensor::Scalar from(const Value& value, ArgumentSite site);
};
template <>
struct Convert<const tensor::Tensor&> {
  static const tensor::Tensor& from(const Value& value, ArgumentSite site) {
    return Convert<modules::TensorObject&>::from(value, site).tensor;
  }
};

}  // namespace kp::py
