#include "tiles/distribute/exchange.h"

#include <bit>

namespace kp::agent::tiles {
namespace {

using mlir::Value;

/// Larger tiles go through shared memory a part at a time, where their layouts allow.
constexpr uint64_t kRoundBytes = 32768;
/// Past this many shuffles that only spread copies, vector loads are cheaper.
constexpr int kMaxSpreadBits = 3;

uint32_t bytes_of(const Held& tile) {
  return tile.layout.count() * tt::byte_size(tile.element_type());
}

/// Whether all lanes of a warp want the same register of some lane in it.
bool suits_shuffles(const Layout& from, const Layout& to) {
  const Index spread = to.register_bits() & ~from.register_bits();
  return from.warps() == to.warps() && (union_of(to.lanes()) & from.register_bits()) == 0 &&
         std::popcount(spread) <= kMaxSpreadBits;
}

Held shuffled(ThreadBuilder& builder, const Held& tile, const Layout& to) {
  const BitMap lane_of = BitMap(tile.layout.lanes()).inverse();
  const Value lane = builder.from_thread_id(llvm::map_to_vector(to.lanes(), lane_of));
  return Held::of(to, [&](Index index) {
    return builder.create<simt::ShuffleOp>(simt::ShuffleMode::Index, tile.at(index),
                                           builder.add(lane, lane_of(index)));
  });
}

Bundle through_shared_memory(ThreadBuilder& builder, const Bundle& tiles, const Layout& to) {
  uint64_t bytes = 0;
  for (const Held& tile : tiles) bytes += bytes_of(tile);
  const Index bit = std::bit_floor(tiles.front().layout.register_bits() & to.register_bits());
  Bundle result;
  if (bytes > kRoundBytes && bit != 0) {
    const auto round = [&](bool is_set) {
      Bundle halves;
      for (const Held& tile : tiles) halves.push_back(tile.half(bit, is_set));
      return through_shared_memory(builder, halves, to.without(bit));
    };
    const Bundle first = round(false);
    for (const auto [unset, set] : llvm::zip(first, round(true))) {
      result.push_back(Held::interleaved(to, bit, unset, set));
    }
    return result;
  }
  Staging staging(builder, llvm::map_to_vector<2>(tiles, [&](const Held& tile) {
                    return Staging::Delivery{tile, to};
                  }));
  for (size_t number = 0; number < tiles.size(); ++number) {
    result.push_back(Held::of(to, [&](Index index) { return staging.read(number, index); }));
  }
  return result;
}

}  // namespace

Bundle exchange(ThreadBuilder& builder, const Bundle& tiles, const Layout& to) {
  const Layout& from = tiles.front().layout;
  if (from == to) return tiles;
  if (!suits_shuffles(from, to)) return through_shared_memory(builder, tiles, to);
  return llvm::map_to_vector<2>(tiles,
                                [&](const Held& tile) { return shuffled(builder, tile, to); });
}

Held share_from_owners(ThreadBuilder& builder, const Held& tile) {
  const uint32_t copies = tile.layout.copy_bits();
  if (copies == 0 || builder.is_alone()) return tile;
  if (copies < kWarpSize) return shuffled(builder, tile, tile.layout);
  return through_shared_memory(builder, {tile}, tile.layout).front();
}

Staging::Staging(ThreadBuilder& builder, llvm::ArrayRef<Delivery> deliveries) : builder_(builder) {
  uint32_t bytes = 0;
  for (const auto& [tile, reader] : deliveries) {
    const mlir::Type element = tile.element_type();
    const bool suits_matrices = tt::is_number(element) && !element.isInteger(1);
    const uint32_t offset = llvm::alignTo(bytes, kRowBytes);
    staged_.push_back(
        {plan_shared_layout(tile.layout, reader, tt::byte_size(element), suits_matrices), offset,
         element, Held::of(reader, [](Index) { return Value(); })});
    bytes = offset + bytes_of(tile);
  }
  memory_.emplace(builder, bytes);
  for (const auto [delivery, staged] : llvm::zip(deliveries, staged_)) write(delivery.tile, staged);
  builder.create<simt::BarrierOp>();
}

Value Staging::address(const Staged& staged, llvm::ArrayRef<Index> threads, Index index) {
  const auto thread_offsets = llvm::map_to_vector(threads, staged.plan.offset_of);
  // What the thread's part cannot touch is added, so that it becomes the instruction's immediate.
  const Index offset = staged.plan.offset_of(index);
  const Index flipped = offset & union_of(thread_offsets);
  Value base = builder_.from_thread_id(thread_offsets);
  if (flipped != 0) base = builder_.create<mlir::arith::XOrIOp>(base, builder_.i32(flipped));
  return builder_.add(memory_->at(base), staged.offset + offset - flipped);
}

void Staging::write(const Held& tile, const Staged& staged) {
  const Value is_owner = builder_.is_owner(tile.layout);
  for_each_vector(tile.layout, staged.plan.stored_together, [&](llvm::ArrayRef<Index> indices) {
    builder_.create<simt::SharedStoreOp>(address(staged, tile.layout.threads(), indices.front()),
                                         is_owner, values_at(tile, indices));
  });
}

Value Staging::read(size_t delivery, Index index) {
  Staged& staged = staged_[delivery];
  Held& loaded = staged.loaded;
  if (const Value known = loaded.at(index)) return known;

  const SharedLayout& plan = staged.plan;
  const auto indices = vector_indices(index & ~union_of(plan.read_together), plan.read_together);
  BitList threads = plan.read_lanes;
  llvm::append_range(threads, loaded.layout.warps());
  const Value offset = address(staged, threads, indices.front());
  const llvm::SmallVector<mlir::Type> types(indices.size(), staged.element);
  mlir::Operation* load =
      plan.read == SharedLayout::Read::Vector
          ? builder_.create<simt::SharedLoadOp>(types, offset).getOperation()
          : builder_.create<simt::LdMatrixOp>(types, offset,
                                              plan.read == SharedLayout::Read::TransposedMatrix);
  for (const auto [element, value] : llvm::zip(indices, load->getResults())) {
    loaded.values[loaded.layout.register_of(element)] = value;
  }
  return loaded.at(index);
}

}  // namespace kp::agent::tiles
