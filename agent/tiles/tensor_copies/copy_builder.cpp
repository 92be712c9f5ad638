#include "tiles/tensor_copies/copy_builder.h"

#include "tiles/layouts/shared_layout.h"

namespace kp::agent::tiles {
namespace {

namespace arith = mlir::arith;
using mlir::Value;

tt::DescriptorType type_of(const CopyBuilder::Block& block) {
  return llvm::cast<tt::DescriptorType>(block.descriptor.getType());
}

/// The bits of an element's index that stay within one box.
Index bits_in_box(Shape block, const tma::Box& box) {
  Index bits = 0;
  for (const auto [axis, size] : llvm::enumerate(box.shape)) {
    bits |= (size - 1) * element_count(block.drop_front(axis + 1));
  }
  return bits;
}

}  // namespace

BitMap box_offsets(tt::DescriptorType descriptor) {
  const Shape shape = descriptor.getBlock().getShape();
  const tma::Box box = tma::box_of(descriptor);
  const Index inside = bits_in_box(shape, box);
  const Index along_rows = shape.back() - 1;
  BitList order = bits_of(inside);
  order.append(bits_of((element_count(shape) - 1) & ~inside & ~along_rows));
  order.append(bits_of(along_rows & ~inside));

  const int bytes = tt::byte_size(descriptor.getBlock().getElementType());
  BitList offsets(BitMap(order).inverse().images());
  for (Index& offset : offsets) {
    offset *= bytes;
    offset ^= offset / kRowBytes % (1U << box.swizzle) * tma::kLineBytes;
  }
  return BitMap(offsets);
}

Value CopyBuilder::add(Value number, int64_t amount) {
  return amount == 0 ? number : create<arith::AddIOp>(number, i32(amount));
}

Value CopyBuilder::view_of(const Block& block) {
  const tt::DescriptorType type = type_of(block);
  return create<ViewSharedOp>(view_type(type.getTile(), box_offsets(type)), block.address);
}

Value CopyBuilder::open_barriers(int64_t count) {
  const Value first = create<BorrowSharedOp>(count * tma::kBarrierBytes);
  const Value is_elected = elected_if({});
  for (int64_t number = 0; number < count; ++number) {
    create<tma::InitBarrierOp>(add(first, number * tma::kBarrierBytes), is_elected);
  }
  create<simt::ProxyFenceOp>();
  create<simt::BarrierOp>();
  return first;
}

void CopyBuilder::close_barriers(Value first, int64_t count) {
  create<simt::BarrierOp>();
  const Value is_elected = elected_if({});
  for (int64_t number = 0; number < count; ++number) {
    create<tma::DropBarrierOp>(add(first, number * tma::kBarrierBytes), is_elected);
  }
  create<ReturnSharedOp>(first);
}

void CopyBuilder::start_loads(llvm::ArrayRef<Block> blocks, Value barrier, Value condition) {
  uint32_t bytes = 0;
  for (const Block& block : blocks) {
    const mlir::RankedTensorType tile = type_of(block).getTile();
    bytes += tile.getNumElements() * tt::byte_size(tile.getElementType());
  }
  const Value acts = elected_if(condition);
  create<tma::ExpectOp>(bytes, barrier, acts);
  for (const Block& block : blocks) {
    for_each_box(block, [&](mlir::ValueRange corner, Value address) {
      create<tma::LoadOp>(block.descriptor, corner, address, barrier, acts);
    });
  }
}

void CopyBuilder::start_store(tt::AtomicKind kind, const Block& block, Value condition) {
  const Value acts = elected_if(condition);
  for_each_box(block, [&](mlir::ValueRange corner, Value address) {
    create<tma::StoreOp>(kind, block.descriptor, corner, address, acts);
  });
  create<tma::CommitStoresOp>();
}

Value CopyBuilder::elected_if(Value condition) {
  const Value is_elected = create<tma::ElectOp>(getI1Type());
  return condition ? create<arith::AndIOp>(is_elected, condition) : is_elected;
}

void CopyBuilder::for_each_box(const Block& block,
                               llvm::function_ref<void(mlir::ValueRange, Value)> visit) {
  const tt::DescriptorType type = type_of(block);
  const Shape shape = type.getBlock().getShape();
  const BitMap offset_of = box_offsets(type);
  const BitList between =
      bits_of((element_count(shape) - 1) & ~bits_in_box(shape, tma::box_of(type)));
  for (Index number = 0; number < Index{1} << between.size(); ++number) {
    const Index first = BitMap(between)(number);
    llvm::SmallVector<Value> corner;
    for (const auto [axis, offset] : llvm::enumerate(block.offsets)) {
      corner.push_back(
          add(offset, first / element_count(shape.drop_front(axis + 1)) % shape[axis]));
    }
    visit(corner, add(block.address, offset_of(first)));
  }
}

}  // namespace kp::agent::tiles
