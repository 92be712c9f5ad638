#pragma once

#include <span>
#include <string_view>

#include "tensor/map.h"

/// Element-wise operations with PyTorch's broadcasting, type promotion and result layout.
namespace kp::tensor {

/// A row of the table of operations, which are named as in `torch`.
struct PointwiseOp;

std::span<const PointwiseOp* const> pointwise_ops();
/// The operation must exist.
const PointwiseOp& pointwise_op(std::string_view name);
std::string_view name_of(const PointwiseOp& op);
int arity_of(const PointwiseOp& op);

Tensor apply(const PointwiseOp& op, std::span<const Operand> operands);
/// `out` must have the broadcast shape, and a type that the result can be cast to.
void apply_into(const Tensor& out, const PointwiseOp& op, std::span<const Operand> operands);

inline Tensor apply(std::string_view name, std::initializer_list<Operand> operands) {
  return apply(pointwise_op(name), {operands.begin(), operands.size()});
}
inline void apply_into(const Tensor& out, std::string_view name,
                       std::initializer_list<Operand> operands) {
  apply_into(out, pointwise_op(name), {operands.begin(), operands.size()});
}

/// Throws unless a result of that shape and type may be stored in `out`.
void check_fits(const Tensor& out, const Dims& shape, ScalarType type);

/// `torch.result_type`: tensors outrank 0-dim tensors, which outrank numbers, within a category.
ScalarType result_type(std::span<const Operand> operands);

}  // namespace kp::tensor
