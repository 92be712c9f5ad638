#pragma once

#include "tensor/map.h"

/// Copying, converting and filling.
namespace kp::tensor {

/// Broadcasts and converts `source`, which may be on any device.
void copy_into(const Tensor& out, const Operand& source);

/// A fresh tensor with the same layout.
Tensor clone(const Tensor& tensor);
Tensor convert(const Tensor& tensor, ScalarType type, Device device);
/// These two give `tensor` itself if it is so already.
Tensor contiguous(const Tensor& tensor);
Tensor contiguous(const Tensor& tensor, ScalarType type);

Tensor full(const Dims& shape, Scalar value, ScalarType type, Device device);
/// start + i * step, computed in 64 bits.
Tensor arange(Scalar start, Scalar step, int64_t count, ScalarType type, Device device);
Tensor concatenate(std::span<const Tensor> parts, int64_t dim);
Tensor flip(const Tensor& tensor, int dim);

}  // namespace kp::tensor
