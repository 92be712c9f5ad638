#pragma once

#include "tensor/tensor.h"

/// PyTorch's refusal to write to memory that the same operation reads. Like PyTorch's, these checks
/// pass any tensor that has gaps or repeats; the operation then sees the old values.
namespace kp::tensor {

/// For an element-wise write, where `source` may be the very elements of `out`.
void check_no_partial_overlap(const Tensor& out, const Tensor& source);
/// For a write to computed places.
void check_no_overlap(const Tensor& out, const Tensor& source);

}  // namespace kp::tensor
