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

/// Takes the axis in runs of bits, lowest first: of registers, of lanes or of warps. Each run hands
/// its totals up to the rest, and gets back what comes before it.
class Scan {
 public:
  /// Whether an element's result has that element in it. If not, the first one's means nothing.
  enum class Form : uint8_t { Inclusive, Exclusive };

  Scan(ThreadBuilder& builder, bool reverse, const Combiner& combiner)
      : builder_(builder), reverse_(reverse), combiner_(combiner) {}

  Bundle run(const Bundle& tiles, Index bits, Form form) {
    if (bits == 0) return tiles;
    const Layout& layout = common_layout(tiles);
    if (const Index own = lowest_run(bits, layout.register_bits())) {
      return along_registers(tiles, bits, own, form);
    }
    const BitList warps = prefix_within(bits_of(bits), union_of(layout.warps()));
    if (!warps.empty()) {
      return gathered(tiles, bits, union_of(llvm::ArrayRef(warps).take_front(kMostGatheredBits)),
                      form);
    }
    // Shuffles along lanes also combine values whose result is dropped.
    if (combiner_.has_effects) return gathered(tiles, bits, lowest_bit(bits), form);
    return along_lanes(tiles, bits, form);
  }

 private:
  static constexpr size_t kMostGatheredBits = 3;

  static Index lowest_run(Index bits, Index allowed) {
    return union_of(prefix_within(bits_of(bits), allowed));
  }

  Bundle along_registers(const Bundle& tiles, Index bits, Index own, Form form) {
    const Layout& layout = common_layout(tiles);
    const BitMap outer = BitMap::dropping(layout.count(), own);
    const BitMap first_of = outer.inverse();
    const Index rest = outer(bits);
    auto places = vector_indices(0, bits_of(own));
    if (reverse_) std::ranges::reverse(places);
    const auto part = [&, others = layout.without(own)](Index place) {
      return bundle_of(others,
                       [&](Index index) { return scalars_at(tiles, first_of(index) | place); });
    };

    Bundle totals = part(places.front());
    for (const Index place : llvm::drop_begin(places)) {
      if (rest != 0) totals = combined(totals, part(place));
    }
    Bundle running = run(totals, rest, Form::Exclusive);
    llvm::DenseMap<Index, Bundle> results;
    for (const Index place : places) {
      results[place] = running;
      if (form == Form::Exclusive && place == places.back()) break;
      running = place == places.front() ? appended(running, part(place), rest)
                                        : combined(running, part(place));
      if (form == Form::Inclusive) results[place] = running;
    }
    return bundle_of(layout,
                     [&](Index index) { return scalars_at(results[index & own], outer(index)); });
  }

  /// For as many bits as neighbouring bits of the lane's number have, in their order.
  Bundle along_lanes(const Bundle& tiles, Index bits, Form form) {
    const Layout& layout = common_layout(tiles);
    const BitMap lane_of = BitMap(layout.lanes()).inverse();
    const Index step = lane_of(lowest_bit(bits));
    Index own = 0;
    for (const Index bit : bits_of(bits)) {
      if (lane_of(bit) != lane_of(own) + step) break;
      own |= bit;
    }
    const Index lanes = lane_of(own);
    const Value thread = builder_.create<simt::ThreadIdOp>();
    const Value place = builder_.create<arith::AndIOp>(thread, builder_.i32(lanes));
    const auto has_earlier = [&](Index distance) -> Value {
      return builder_.create<arith::CmpIOp>(
          reverse_ ? arith::CmpIPredicate::ule : arith::CmpIPredicate::uge, place,
          builder_.i32(reverse_ ? lanes - distance : distance));
    };
    const auto earlier = [&](const Bundle& of, Index distance) {
      return shuffled(of, builder_.add(thread, reverse_ ? distance : -distance));
    };

    // Each thread's values stand for all its run's lanes, in the layout of the run's totals.
    Bundle within = relabelled(tiles, layout.without(own));
    for (const Index distance : bits_of(lanes)) {
      within = either(has_earlier(distance), combined(earlier(within, distance), within), within);
    }
    const Index rest = BitMap::dropping(layout.count(), own)(bits);
    const Value first = builder_.create<arith::XOrIOp>(thread, place);
    const Bundle totals = shuffled(within, builder_.add(first, reverse_ ? 0 : lanes));
    const Bundle before = run(totals, rest, Form::Exclusive);
    if (form == Form::Inclusive) return relabelled(appended(before, within, rest), layout);
    const Bundle later = appended(before, earlier(within, step), rest);
    return relabelled(rest == 0 ? later : either(has_earlier(step), later, before), layout);
  }

  /// Each thread scans what its neighbours along `others` hold too, and keeps its own results.
  Bundle gathered(const Bundle& tiles, Index bits, Index others, Form form) {
    const Layout& layout = common_layout(tiles);
    const Bundle all = run(exchange(builder_, tiles, layout.gathering(others)), bits, form);
    return bundle_of(layout, [&](Index index) {
      Values own = scalars_at(all, index);
      for (const Index place : vector_indices(0, bits_of(others))) {
        if (place == 0) continue;
        own = selected(builder_, builder_.holds_part(layout, others, place),
                       scalars_at(all, index | place), own);
      }
      return own;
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

  /// What `bits` are in the index of the first element.
  Index start(Index bits) const { return reverse_ ? bits : 0; }

  Bundle combined(const Bundle& left, const Bundle& right) {
    return bundle_of(common_layout(left), [&](Index index) {
      return combiner_.apply(scalars_at(left, index), scalars_at(right, index));
    });
  }

  Bundle either(Value condition, const Bundle& chosen, const Bundle& other) {
    return bundle_of(common_layout(chosen), [&](Index index) {
      return selected(builder_, condition, scalars_at(chosen, index), scalars_at(other, index));
    });
  }

  Bundle shuffled(Bundle tiles, Value lane) {
    for (Held& tile : tiles) {
      for (Value& value : tile.values) {
        value = builder_.create<simt::ShuffleOp>(simt::ShuffleMode::Index, value, lane);
      }
    }
    return tiles;
  }

  static Bundle relabelled(Bundle tiles, const Layout& layout) {
    for (Held& tile : tiles) tile.layout = layout;
    return tiles;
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
  return Scan(builder, reverse, combiner).run(tiles, bits, Scan::Form::Inclusive);
}

}  // namespace kp::agent::tiles
