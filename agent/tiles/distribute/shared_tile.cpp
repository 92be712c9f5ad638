#include "tiles/distribute/shared_tile.h"

namespace kp::agent::tiles {

using mlir::Value;

SharedTile::SharedTile(ThreadBuilder& builder, Value start, SharedLayout plan, mlir::Type element,
                       const Layout& reader)
    : builder_(builder),
      start_(start),
      plan_(std::move(plan)),
      element_(element),
      loaded_(Held::of(reader, [](Index) { return Value(); })) {}

SharedTile::SharedTile(ThreadBuilder& builder, Value start, Value view, const Layout& holder)
    : SharedTile(builder, start, plan_moves(offsets_of(view), holder, element_bytes(view)),
                 mlir::getElementTypeOrSelf(view), holder) {}

Value SharedTile::address(llvm::ArrayRef<Index> threads, Index index) {
  const auto thread_offsets = llvm::map_to_vector(threads, plan_.offset_of);
  // What the thread's part cannot touch is added, so that it becomes the instruction's immediate.
  const Index offset = plan_.offset_of(index);
  const Index flipped = offset & union_of(thread_offsets);
  Value own = builder_.from_thread_id(thread_offsets);
  if (flipped != 0) own = builder_.create<mlir::arith::XOrIOp>(own, builder_.i32(flipped));
  return builder_.add(builder_.create<mlir::arith::AddIOp>(own, start_), offset - flipped);
}

void SharedTile::write(const Held& tile) {
  const Value is_owner = builder_.is_owner(tile.layout);
  for_each_vector(tile.layout, plan_.stored_together, [&](llvm::ArrayRef<Index> indices) {
    builder_.create<simt::SharedStoreOp>(address(tile.layout.threads(), indices.front()), is_owner,
                                         values_at(tile, indices));
  });
}

void SharedTile::write_matrices(const Held& tile) {
  if (plan_.read == SharedLayout::Read::Vector || tile.layout.copy_bits() != 0) return write(tile);
  for_each_vector(tile.layout, plan_.read_together, [&](llvm::ArrayRef<Index> indices) {
    builder_.create<simt::StMatrixOp>(address(reading_threads(), indices.front()),
                                      values_at(tile, indices),
                                      plan_.read == SharedLayout::Read::TransposedMatrix);
  });
}

BitList SharedTile::reading_threads() const {
  BitList threads = plan_.read_lanes;
  llvm::append_range(threads, loaded_.layout.warps());
  return threads;
}

Value SharedTile::read(Index index) {
  if (const Value known = loaded_.at(index)) return known;
  const auto indices = vector_indices(index & ~union_of(plan_.read_together), plan_.read_together);
  const Value from = address(reading_threads(), indices.front());
  const llvm::SmallVector<mlir::Type> types(indices.size(), element_);
  mlir::Operation* load =
      plan_.read == SharedLayout::Read::Vector
          ? builder_.create<simt::SharedLoadOp>(types, from).getOperation()
          : builder_.create<simt::LdMatrixOp>(types, from,
                                              plan_.read == SharedLayout::Read::TransposedMatrix);
  loaded_.set(indices, load->getResults());
  return loaded_.at(index);
}

Held SharedTile::read_all() {
  return Held::of(loaded_.layout, [&](Index index) { return read(index); });
}

}  // namespace kp::agent::tiles
