#pragma once

#include <optional>

#include "support/element_ops.h"
#include "tensor/tensor.h"

/// Reading and writing elements at computed places.
namespace kp::tensor {

/// An array of places in a storage: each is the element of `base`, moved on by `scale` times the
/// element of `offsets` (`I64`, which broadcasts to `base`). Whoever makes one checks its bounds.
struct Places {
  Tensor base;
  Tensor offsets;
  int64_t scale = 1;
};

Tensor read(const Places& places);
/// `values` has the storage's type and broadcasts. A place that occurs twice keeps the last value,
/// unless `combine` folds them into it.
void write(const Places& places, const Tensor& values, std::optional<BinaryOp> combine);

/// The places that `torch.gather` reads and `torch.scatter` writes.
Places places_along(const Tensor& tensor, int dim, const Tensor& index);

/// The least and the greatest element of an `I64` tensor, or 0 and -1 if it has none.
std::pair<int64_t, int64_t> index_range(const Tensor& index);
/// For each nonzero element in turn, the sum of its indices times `weights`.
Tensor nonzero_offsets(const Tensor& mask, const Dims& weights);

}  // namespace kp::tensor
