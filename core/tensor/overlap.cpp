#include "tensor/overlap.h"

#include "support/diagnostic.h"
#include "tensor/map.h"

namespace kp::tensor {

void check_no_partial_overlap(const Tensor& out, const Tensor& source) {
  const bool coincide =
      out.data() == source.data() && out.strides == source.strides &&
      out.numel() * out.element_bytes() == source.numel() * source.element_bytes();
  if (!coincide) check_no_overlap(out, source);
}

void check_no_overlap(const Tensor& out, const Tensor& source) {
  if (!may_overlap(out, source) || out.numel() == 0 || source.numel() == 0) return;
  if (!out.is_dense() || !source.is_dense()) return;
  throw Error("RuntimeError",
              "unsupported operation: some elements of the input tensor and the written-to tensor "
              "refer to a single memory location. Please clone() the tensor before performing the "
              "operation.");
}

}  // namespace kp::tensor
