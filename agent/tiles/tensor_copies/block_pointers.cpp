#include "tiles/tensor_copies/block_pointers.h"

#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/IR/ImplicitLocOpBuilder.h>

namespace kp::agent::tiles {
namespace {

namespace arith = mlir::arith;
using mlir::Value;

class BlockPointers {
 public:
  explicit BlockPointers(mlir::Operation* access)
      : builder_(access->getLoc(), access),
        descriptor_(tt::descriptor_of(access)),
        tile_(descriptor_.getType().getTile()) {
    Value distance;
    for (const auto [axis, offset] : llvm::enumerate(tt::offsets_of_access(access))) {
      const Value index = indices(axis, offset.get());
      const Value step = stretched(
          builder_.create<arith::MulIOp>(index, splat(descriptor_.getStrides()[axis], index)));
      distance = distance ? builder_.create<arith::AddIOp>(distance, step) : step;
      const Value inside = stretched(is_inside(index, descriptor_.getSizes()[axis]));
      mask_ = mask_ ? builder_.create<arith::AndIOp>(mask_, inside) : inside;
    }
    const Value base = splat(descriptor_.getBase(), distance);
    pointers_ = builder_.create<tt::AddPtrOp>(base.getType(), base, distance);
  }

  Value load() {
    auto element = llvm::cast<mlir::TypedAttr>(builder_.getZeroAttr(tile_.getElementType()));
    if (descriptor_.getPadding() == tt::kPadsWithNan) {
      auto type = llvm::cast<mlir::FloatType>(tile_.getElementType());
      element = builder_.getFloatAttr(type, llvm::APFloat::getQNaN(type.getFloatSemantics()));
    }
    const Value other = splat(builder_.create<arith::ConstantOp>(element), pointers_);
    return builder_.create<tt::LoadOp>(tile_, pointers_, mask_, other);
  }

  void store(Value tile) { builder_.create<tt::StoreOp>(pointers_, tile, mask_); }

  void update(tt::AtomicKind kind, Value tile) {
    builder_.create<tt::AtomicRMWOp>(tile_, kind, pointers_, tile, mask_, tt::MemoryOrder::Relaxed,
                                     tt::MemoryScope::Gpu);
  }

 private:
  Value splat(Value scalar, Value like) {
    return builder_.create<tt::SplatOp>(tt::with_element(like.getType(), scalar.getType()), scalar);
  }
  Value widened(Value value) {
    return builder_.create<arith::ExtSIOp>(tt::with_element(value.getType(), builder_.getI64Type()),
                                           value);
  }
  Value stretched(Value tile) {
    const mlir::Type whole = tile_.clone(mlir::getElementTypeOrSelf(tile));
    return tile.getType() == whole ? tile : builder_.create<tt::BroadcastOp>(whole, tile);
  }

  /// In 64 bits, with size 1 along the other axes.
  Value indices(size_t axis, Value offset) {
    const int64_t size = tile_.getDimSize(axis);
    const Value lanes = widened(
        builder_.create<tt::MakeRangeOp>(mlir::RankedTensorType::get({size}, builder_.getI32Type()),
                                         0U, static_cast<uint32_t>(size)));
    const Value row = builder_.create<arith::AddIOp>(splat(widened(offset), lanes), lanes);
    llvm::SmallVector<int64_t> shape(tile_.getRank(), 1);
    shape[axis] = size;
    return builder_.create<tt::ReshapeOp>(mlir::RankedTensorType::get(shape, builder_.getI64Type()),
                                          row);
  }

  Value is_inside(Value index, Value size) {
    const Value zero = builder_.create<arith::ConstantOp>(builder_.getZeroAttr(index.getType()));
    const Value from_start = builder_.create<arith::CmpIOp>(arith::CmpIPredicate::sge, index, zero);
    const Value before_end = builder_.create<arith::CmpIOp>(arith::CmpIPredicate::slt, index,
                                                            splat(widened(size), index));
    return builder_.create<arith::AndIOp>(from_start, before_end);
  }

  mlir::ImplicitLocOpBuilder builder_;
  tt::MakeDescriptorOp descriptor_;
  mlir::RankedTensorType tile_;
  Value pointers_;
  Value mask_;
};

}  // namespace

void use_pointers(mlir::Operation* access) {
  BlockPointers block(access);
  if (auto load = llvm::dyn_cast<tt::DescriptorLoadOp>(access)) {
    const Value tile = block.load();
    tile.getDefiningOp()->setDiscardableAttrs(load->getDiscardableAttrDictionary());
    load.replaceAllUsesWith(tile);
  } else if (auto reduce = llvm::dyn_cast<tt::DescriptorReduceOp>(access)) {
    block.update(reduce.getUpdate(), reduce.getValue());
  } else {
    block.store(llvm::cast<tt::DescriptorStoreOp>(access).getValue());
  }
  access->erase();
}

}  // namespace kp::agent::tiles
