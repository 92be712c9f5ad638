#include "tiles/analysis/dots.h"

#include <llvm/ADT/SetVector.h>

namespace kp::agent::tiles {
namespace {

bool has_instruction(mlir::Type input, mlir::Type accumulator, tt::InputPrecision precision) {
  if (input.isInteger(8)) return accumulator.isInteger(32);
  if (input.isF16()) return accumulator.isF16() || accumulator.isF32();
  if (input.isF32()) return accumulator.isF32() && precision != tt::InputPrecision::IEEE;
  return (input.isBF16() || tt::is_fp8(input)) && accumulator.isF32();
}

}  // namespace

bool uses_tensor_cores(tt::DotOp dot) {
  return has_instruction(dot.getA().getType().getElementType(),
                         dot.getC().getType().getElementType(), dot.getInputPrecision()) &&
         shape_of(dot).k >= mma_depth(element_bytes(dot.getA()));
}

OperandLayouts operand_layouts(tt::DotOp dot, const Layout& accumulator) {
  const std::optional<int> bytes =
      uses_tensor_cores(dot) ? std::optional(element_bytes(dot.getA())) : std::nullopt;
  return operand_layouts(shape_of(dot), accumulator, bytes);
}

bool is_chained(tt::DotOp dot) {
  llvm::SetVector<mlir::Value> sources;
  sources.insert(dot.getA());
  for (size_t next = 0; next < sources.size(); ++next) {
    mlir::Operation* op = sources[next].getDefiningOp();
    if (llvm::isa_and_present<tt::DotOp>(op)) return true;
    if (op && op->hasTrait<mlir::OpTrait::Elementwise>()) sources.insert_range(op->getOperands());
  }
  return false;
}

}  // namespace kp::agent::tiles
