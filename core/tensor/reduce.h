#pragma once

#include "support/element_ops.h"
#include "tensor/tensor.h"

namespace kp::tensor {

/// Folds the elements along `dims`, which stay with size 1, after converting them to `type`. The
/// order is fixed by the shape alone, and sums are taken in blocks, so their error grows slowly.
Tensor reduce(BinaryOp op, const Tensor& tensor, const Dims& dims, ScalarType type);
/// An inclusive scan with `Add` or `Mul`.
Tensor scan(BinaryOp op, const Tensor& tensor, int dim, ScalarType type);

/// The logical operation that stands for `op` if `type` is `Bool`, or else `op`.
BinaryOp logical_if_bool(BinaryOp op, ScalarType type);

bool all_nonzero(const Tensor& tensor);
int64_t count_nonzero(const Tensor& tensor);

/// A contiguous array seen as [outer, length, inner].
struct Axis {
  int64_t outer = 1;
  int64_t length = 1;
  int64_t inner = 1;

  /// With the dimensions from `first` up to `last` as the middle one.
  static Axis of(const Dims& shape, int first, int last);
};

}  // namespace kp::tensor
