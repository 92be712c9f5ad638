#pragma once

#include <span>

#include "simd/map.h"
#include "support/function_ref.h"
#include "tensor/scalar.h"

/// The one driver of element-wise loops over strided, broadcast operands of any types.
namespace kp::tensor {

/// A tensor, which must outlive this, or a number.
struct Operand {
  Operand() = default;
  Operand(const Tensor& tensor) : tensor(&tensor) {}
  Operand(Scalar scalar) : scalar(scalar) {}

  ScalarType type() const { return tensor != nullptr ? tensor->type : scalar.type; }

  const Tensor* tensor = nullptr;
  Scalar scalar;
};

struct MapSource {
  Operand operand;
  ScalarType type;  ///< What the loop reads; the operand is converted on the way.
};

using BlockLoop = FunctionRef<void(const simd::MapBlock&)>;

/// Runs `loop`, which writes `result_type`, over up to three sources that broadcast to `out`.
/// Sources may overlap `out` in any way.
void map(BlockLoop loop, ScalarType result_type, const Tensor& out,
         std::span<const MapSource> sources);

/// Throws if several elements of `tensor` are one place in memory, as after `expand`.
void check_writable(const Tensor& tensor);
/// Whether the two may have memory in common.
bool may_overlap(const Tensor& a, const Tensor& b);

}  // namespace kp::tensor
