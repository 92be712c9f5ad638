#include "dialect/descriptors.h"

#include <mlir/IR/Builders.h>

#define GET_OP_CLASSES
#include "dialect/descriptor_ops.cpp.inc"

namespace kp::agent::tt {

using namespace mlir;

namespace {

RankedTensorType without_sign(RankedTensorType block) {
  const auto integer = dyn_cast<IntegerType>(block.getElementType());
  return integer ? block.clone(IntegerType::get(block.getContext(), integer.getWidth())) : block;
}

template <typename Op>
LogicalResult verify_block_access(Op op, Type tile) {
  const RankedTensorType block = op.getDescriptor().getType().getTile();
  if (!is_same_tile(block, tile)) return op.emitOpError("needs a tile of its descriptor's type");
  if (std::ssize(op.getOffsets()) == block.getRank()) return success();
  return op.emitOpError("needs one offset for each axis");
}

}  // namespace

LogicalResult DescriptorType::verify(function_ref<InFlightDiagnostic()> emit_error,
                                     RankedTensorType block) {
  if (is_tile(without_sign(block)) && block.getRank() <= kMostDescriptorAxes &&
      !block.getEncoding() && !isa<PointerType>(block.getElementType()) &&
      !block.getElementType().isInteger(1)) {
    return success();
  }
  return emit_error() << "cannot describe blocks of " << block;
}

RankedTensorType DescriptorType::getTile() const { return without_sign(getBlock()); }

LogicalResult MakeDescriptorOp::verify() {
  const RankedTensorType tile = getType().getTile();
  if (getBase().getType().getPointee() != tile.getElementType()) {
    return emitOpError("needs a base that points to the block's elements");
  }
  if (std::ssize(getSizes()) != tile.getRank() || getNumOperands() != 1 + 2 * tile.getRank()) {
    return emitOpError("needs one size and one stride for each axis");
  }
  const bool has_nan = isa<FloatType>(tile.getElementType());
  if (getPadding() == kPadsWithZero || (getPadding() == kPadsWithNan && has_nan)) return success();
  return emitOpError("pads with zeros, or floats with NaN");
}

LogicalResult DescriptorLoadOp::verify() { return verify_block_access(*this, getType()); }

LogicalResult DescriptorStoreOp::verify() {
  return verify_block_access(*this, getValue().getType());
}

LogicalResult DescriptorReduceOp::verify() {
  if (failed(verify_block_access(*this, getValue().getType()))) return failure();
  return verify_update(*this, getUpdate(), getValue().getType().getElementType());
}

AtomicKind DescriptorReduceOp::getUpdate() {
  const Type element = getDescriptor().getType().getBlock().getElementType();
  if (getKind() == AtomicKind::Add && isa<FloatType>(element)) return AtomicKind::FloatAdd;
  if (getKind() == AtomicKind::Min && element.isUnsignedInteger()) return AtomicKind::UnsignedMin;
  if (getKind() == AtomicKind::Max && element.isUnsignedInteger()) return AtomicKind::UnsignedMax;
  return getKind();
}

MutableOperandRange offsets_of_access(Operation* access) {
  const unsigned first = isa<DescriptorLoadOp>(access) ? 1 : 2;
  return {access, first, access->getNumOperands() - first};
}

bool is_from_host(MakeDescriptorOp descriptor) {
  const auto base = dyn_cast<BlockArgument>(descriptor.getBase());
  auto kernel = base ? dyn_cast<FuncOp>(base.getOwner()->getParentOp()) : nullptr;
  return kernel && kernel.getArgAttr(base.getArgNumber(), kDescribedAttribute);
}

}  // namespace kp::agent::tt
