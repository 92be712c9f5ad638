#pragma once

#include "tensor/tensor.h"

/// Operations that rank elements. NaN is the greatest value, and of equal elements the first wins.
/// Each gives `I64` positions along `dim`, which must exist.
namespace kp::tensor {

/// The first `count` positions of a stable sort.
Tensor sorted_positions(const Tensor& tensor, int dim, int64_t count, bool descending);
/// Where the greatest or least element is; a NaN wins either way. `dim` stays with size 1.
Tensor extreme_position(const Tensor& tensor, int dim, bool greatest);
/// The same for each prefix, except that the last of equal elements wins.
Tensor running_extreme_position(const Tensor& tensor, int dim, bool greatest);
/// Where each of `values` would go into the matching row of `sorted`.
Tensor search_sorted(const Tensor& sorted, const Tensor& values, bool after_equals);

}  // namespace kp::tensor
