#include "tiles/distribute/combining.h"

#include <bit>

#include "tiles/distribute/exchange.h"

namespace kp::agent::tiles {
namespace {

namespace arith = mlir::arith;
using mlir::Value;

/// The results of up to four warps are read as one vector; more are spread over lanes.
constexpr int kWarpBitsInRegisters = 2;

const Layout& common_layout(const Bundle& tiles) { return tiles.front().layout; }

Values scalars_at(const Bundle& tiles, Index index) {
  return llvm::map_to_vector(tiles, [&](const Held& tile) { return tile.at(index); });
}

Bundle bundle_of(const Layout& layout, llvm::function_ref<Values(Index)> scalars) {
  Bundle tiles;
  for (const Index index : layout.register_indices()) {
    const Values values = scalars(index);
    tiles.resize(values.size(), Held{layout});
    for (auto [tile, value] : llvm::zip(tiles, values)) tile.values.push_back(value);
  }
  return tiles;
}

Values selected(ThreadBuilder& builder, Value condition, const Values& a, const Values& b) {
  Values values;
  for (const auto [chosen, other] : llvm::zip(a, b)) {
    values.push_back(builder.create<arith::SelectOp>(condition, chosen, other));
  }
  return values;
}

class Reduction {
 public:
  Reduction(ThreadBuilder& builder, Bundle tiles, Index bits, const Combiner& combiner)
      : builder_(builder), tiles_(std::move(tiles)), bits_(bits), combiner_(combiner) {}

  Bundle run() && {
    reduce_within_warps();
    if (bits_ != 0) {
      tiles_ = exchange(builder_, tiles_, with_warps_gathered());
      reduce_within_warps();
    }
    return std::move(tiles_);
  }

 private:
  void reduce_within_warps() {
    reduce_registers();
    while (const Index bit = lowest_bit(bits_ & union_of(common_layout(tiles_).lanes()))) {
      if (combiner_.is_commutative) {
        reduce_lane_pairs(bit);
      } else {
        tiles_ = exchange(builder_, tiles_, common_layout(tiles_).gathering(bit));
        reduce_registers();
      }
    }
  }

  void reduce_registers() {
    const Index bits = bits_ & common_layout(tiles_).register_bits();
    drop(bits, [&](Index first) {
      Values total = scalars_at(tiles_, first);
      const auto indices = vector_indices(first, bits_of(bits));
      for (const Index index : llvm::drop_begin(indices)) {
        total = combiner_.apply(total, scalars_at(tiles_, index));
      }
      return total;
    });
  }

  void reduce_lane_pairs(Index bit) {
    const Value partner = builder_.i32(BitMap(common_layout(tiles_).lanes()).inverse()(bit));
    drop(bit, [&](Index index) {
      const Values own = scalars_at(tiles_, index);
      return combiner_.apply(own, llvm::map_to_vector(own, [&](Value value) -> Value {
                               return builder_.create<simt::ShuffleOp>(simt::ShuffleMode::Xor,
                                                                       value, partner);
                             }));
    });
  }

  /// Takes `bits` out of the tiles; `total` combines the elements that start at an index.
  void drop(Index bits, llvm::function_ref<Values(Index)> total) {
    const BitMap remaining = BitMap::dropping(common_layout(tiles_).count(), bits);
    const BitMap source_of = remaining.inverse();
    tiles_ = bundle_of(common_layout(tiles_).without(bits),
                       [&](Index index) { return total(source_of(index)); });
    bits_ = remaining(bits_);
  }

  Layout with_warps_gathered() const {
    BitList threads(common_layout(tiles_).gathering(bits_).threads());
    BitList spread = bits_of(bits_);
    spread.erase(spread.begin(),
                 spread.begin() + std::min<int>(spread.size(), kWarpBitsInRegisters));
    for (Index& lane : llvm::reverse(llvm::MutableArrayRef(threads).take_front(kLaneBits))) {
      if (lane == 0 && !spread.empty()) lane = spread.pop_back_val();
    }
    return {common_layout(tiles_).count(), threads};
  }

  ThreadBuilder& builder_;
  Bundle tiles_;
  Index bits_;
  const Combiner& combiner_;
};

/// Combines pairs on the way up, one bit of the axis at a time, and hands prefixes back down.
class Scan {
 public:
  Scan(ThreadBuilder& builder, bool reverse, const Combiner& combiner)
      : builder_(builder), reverse_(reverse), combiner_(combiner) {}

  /// What comes before each element. Where nothing does, the value means nothing.
  Bundle prefixes(const Bundle& tiles, Index bits) {
    if (bits == 0) return tiles;
    const Layout& layout = common_layout(tiles);
    const Index bit = lowest_bit(bits);
    const Index rest = BitMap::dropping(layout.count(), bit)(bits);
    const Bundle pairs = exchange(builder_, tiles, layout.gathering(bit));
    const Bundle first = halves(pairs, bit, reverse_);
    const Bundle second = halves(pairs, bit, !reverse_);
    const Bundle totals = rest == 0 ? first : bundle_of(common_layout(first), [&](Index index) {
      return combiner_.apply(scalars_at(first, index), scalars_at(second, index));
    });
    const Bundle before_first = prefixes(totals, rest);
    const Bundle before_second = appended(before_first, first, rest);

    const BitMap within_half = BitMap::dropping(layout.count(), bit);
    return bundle_of(layout, [&](Index index) {
      const Values as_first = scalars_at(before_first, within_half(index));
      const Values as_second = scalars_at(before_second, within_half(index));
      if ((layout.register_bits() & bit) != 0) {
        return (index & bit) == start(bit) ? as_first : as_second;
      }
      return selected(builder_, builder_.holds_part(layout, bit, start(bit)), as_first, as_second);
    });
  }

  /// Each element of `tiles` combined onto its prefix, if it has one.
  Bundle appended(const Bundle& prefixes, const Bundle& tiles, Index bits) {
    const Layout& layout = common_layout(tiles);
    const Index in_registers = bits & layout.register_bits();
    return bundle_of(layout, [&](Index index) {
      const Values own = scalars_at(tiles, index);
      const auto combine = [&] { return combiner_.apply(scalars_at(prefixes, index), own); };
      if ((index & in_registers) != start(in_registers)) return combine();
      if (bits == in_registers) return own;
      const Value is_start = builder_.holds_part(layout, bits, start(bits));
      if (!combiner_.has_effects) return selected(builder_, is_start, own, combine());
      return builder_.when(builder_.create<arith::XOrIOp>(is_start, builder_.both({})), own,
                           combine);
    });
  }

 private:
  /// What `bits` are in the index of the first element.
  Index start(Index bits) const { return reverse_ ? bits : 0; }

  static Bundle halves(const Bundle& tiles, Index bit, bool is_set) {
    return llvm::map_to_vector<2>(tiles, [&](const Held& tile) { return tile.half(bit, is_set); });
  }

  ThreadBuilder& builder_;
  bool reverse_;
  const Combiner& combiner_;
};

}  // namespace

Bundle reduce(ThreadBuilder& builder, Bundle tiles, Index bits, const Combiner& combiner) {
  return Reduction(builder, std::move(tiles), bits, combiner).run();
}

Bundle scan(ThreadBuilder& builder, const Bundle& tiles, Index bits, bool reverse,
            const Combiner& combiner) {
  Scan scan(builder, reverse, combiner);
  return scan.appended(scan.prefixes(tiles, bits), tiles, bits);
}

}  // namespace kp::agent::tiles
