#pragma once

#include "tensor/tensor.h"

/// Operations that give new shapes and strides to the same storage.
namespace kp::tensor {

Tensor as_strided(const Tensor& tensor, const Dims& shape, const Dims& strides, int64_t offset);
Tensor permute(const Tensor& tensor, const Dims& order);
Tensor transpose(const Tensor& tensor, int64_t dim0, int64_t dim1);
Tensor unsqueeze(const Tensor& tensor, int64_t dim);
/// Drops `dim`. The index may count from the end.
Tensor select(const Tensor& tensor, int dim, int64_t index);
/// The bounds are clamped as Python clamps them.
Tensor slice(const Tensor& tensor, int dim, int64_t start, int64_t stop, int64_t step = 1);
/// A size of -1 keeps the tensor's own.
Tensor expand(const Tensor& tensor, const Dims& shape);
/// Undoes `expand`: each dimension of stride 0 shrinks to one element.
Tensor without_repeats(const Tensor& tensor);

/// One size may be -1. Throws if the strides cannot express the shape.
Tensor view(const Tensor& tensor, const Dims& shape);
/// The same, but it copies where it must.
Tensor reshape(const Tensor& tensor, const Dims& shape);
/// The same bytes as another type, with the last dimension resized to fit.
Tensor reinterpret(const Tensor& tensor, ScalarType type);

}  // namespace kp::tensor
