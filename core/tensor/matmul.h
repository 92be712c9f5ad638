#pragma once

#include "tensor/tensor.h"

namespace kp::tensor {

/// `torch.matmul`. Narrow floats accumulate in fp32, and integers in 32 or 64 bits.
Tensor matmul(const Tensor& a, const Tensor& b);

}  // namespace kp::tensor
