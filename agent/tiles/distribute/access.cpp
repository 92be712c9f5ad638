#include "tiles/distribute/exchange.h"
#include "tiles/distribute/ops.h"

namespace kp::agent::tiles {
namespace {

using mlir::Value;

/// As much of the access's vector as one thread holds.
BitList held_vector_bits(mlir::Operation* access, const Layout& layout) {
  const BitList bits = vector_bits_of(access);
  return BitList(llvm::ArrayRef(bits).take_while(
      [&](Index bit) { return (bit & layout.register_bits()) != 0; }));
}

Value is_live(ThreadBuilder& builder, const Held& mask, Index index, Value acts) {
  return builder.both(mask ? mask.at(index) : Value(), acts);
}

Held shared_if_used(ThreadBuilder& builder, mlir::Operation* op, const Held& tile) {
  return op->use_empty() ? tile : share_from_owners(builder, tile);
}

}  // namespace

Held emit_load(ThreadBuilder& builder, tt::LoadOp op, const Held& pointers, const Held& mask,
               const Held& other) {
  const Layout& layout = pointers.layout;
  // Copies of memory that is changing must agree, or threads would take different branches.
  const bool may_change = op.getIsVolatile() || op.getCache() == tt::CacheModifier::CV;
  const Value acts = may_change ? builder.is_owner(layout) : Value();
  Held tile{layout, Values(pointers.values.size())};
  for_each_vector(layout, held_vector_bits(op, layout), [&](llvm::ArrayRef<Index> indices) {
    const llvm::SmallVector<mlir::Type> types(indices.size(),
                                              mlir::getElementTypeOrSelf(op.getType()));
    auto load = builder.create<simt::LoadOp>(
        types, pointers.at(indices.front()), is_live(builder, mask, indices.front(), acts),
        values_at(other, indices), op.getCache(), op.getEvict(), op.getIsVolatile());
    for (const auto [index, value] : llvm::zip(indices, load.getValues())) {
      tile.values[layout.register_of(index)] = value;
    }
  });
  return may_change ? shared_if_used(builder, op, tile) : tile;
}

void emit_store(ThreadBuilder& builder, tt::StoreOp op, const Held& pointers, const Held& tile,
                const Held& mask) {
  const Layout& layout = pointers.layout;
  const Value acts = builder.is_owner(layout);
  for_each_vector(layout, held_vector_bits(op, layout), [&](llvm::ArrayRef<Index> indices) {
    builder.create<simt::StoreOp>(pointers.at(indices.front()),
                                  is_live(builder, mask, indices.front(), acts),
                                  values_at(tile, indices), op.getCache(), op.getEvict());
  });
}

Held emit_update(ThreadBuilder& builder, tt::AtomicRMWOp op, const Held& pointers, const Held& tile,
                 const Held& mask) {
  const Value acts = builder.is_owner(tile.layout);
  return shared_if_used(builder, op, Held::of(tile.layout, [&](Index index) {
                          return builder.create<simt::AtomicRMWOp>(
                              tile.element_type(), pointers.at(index),
                              is_live(builder, mask, index, acts), tile.at(index), op.getKind(),
                              op.getSem(), op.getScope());
                        }));
}

Held emit_swap(ThreadBuilder& builder, tt::AtomicCASOp op, const Held& pointers,
               const Held& expected, const Held& tile) {
  const Value acts = builder.is_owner(tile.layout);
  return shared_if_used(builder, op, Held::of(tile.layout, [&](Index index) {
                          return builder.create<simt::AtomicCASOp>(
                              tile.element_type(), pointers.at(index), acts, expected.at(index),
                              tile.at(index), op.getSem(), op.getScope());
                        }));
}

}  // namespace kp::agent::tiles
