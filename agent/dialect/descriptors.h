#pragma once

#include "dialect/tt.h"
#define GET_OP_CLASSES
#include "dialect/descriptor_ops.h.inc"

namespace kp::agent::tt {

inline constexpr int kMostDescriptorAxes = 5;
/// The values of `padding`.
inline constexpr int kPadsWithZero = 1;
inline constexpr int kPadsWithNan = 2;
/// On a parameter that is a descriptor, an i32: its `padding`.
inline constexpr llvm::StringLiteral kPaddingAttribute = "kernelpad.padding";
/// On the base of a descriptor that was a parameter: its type. Its sizes and strides come next.
inline constexpr llvm::StringLiteral kDescribedAttribute = "kernelpad.described";

/// Its first operand is then the descriptor, and its last ones are the offsets.
inline bool is_descriptor_access(mlir::Operation* op) {
  return llvm::isa<DescriptorLoadOp, DescriptorStoreOp, DescriptorReduceOp>(op);
}
mlir::MutableOperandRange offsets_of_access(mlir::Operation* access);
/// Once `open-descriptors` has run, every access has one.
inline MakeDescriptorOp descriptor_of(mlir::Operation* access) {
  return access->getOperand(0).getDefiningOp<MakeDescriptorOp>();
}
/// Whether it stands for a parameter of the kernel.
bool is_from_host(MakeDescriptorOp descriptor);

}  // namespace kp::agent::tt
