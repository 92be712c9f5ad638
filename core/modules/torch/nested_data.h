#pragma once

#include <optional>

#include "python/value.h"
#include "tensor/tensor.h"

/// Tensors from nested sequences of numbers, and back.
namespace kp::modules {

/// Without a type, it takes the one that holds all the numbers.
tensor::Tensor from_nested(const py::Value& data, std::optional<ScalarType> type,
                           tensor::Device device);
/// `tensor.tolist()`.
py::Value to_nested(const tensor::Tensor& tensor);

}  // namespace kp::modules
