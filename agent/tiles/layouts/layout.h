#pragma once

#include "tiles/layouts/bit_map.h"

namespace kp::agent::tiles {

inline constexpr int kLaneBits = 5;
inline constexpr int kWarpSize = 1 << kLaneBits;

/// Which thread holds which elements of a tile.
///
/// Each bit of the thread's id stands for one bit of the element's index, or for none, in which
/// case threads that differ in it hold copies. The index bits that are left number the thread's
/// registers, lowest first. A layout knows no axes, so a reshape keeps it.
class Layout {
 public:
  Layout() = default;
  Layout(Index count, llvm::ArrayRef<Index> threads) : count_(count), threads_(threads) {}

  /// Every thread holds all of the tile, as with a scalar.
  static Layout replicated(Index count, int thread_bits);
  /// Gives the bits of `order` to the threads in turn, skipping at first as many as make `run`
  /// elements, so that a thread holds those side by side. The run shrinks to keep threads busy.
  static Layout striped(llvm::ArrayRef<Index> order, Index run, int thread_bits);

  Index count() const { return count_; }
  /// For each bit of the thread's id, lanes first.
  llvm::ArrayRef<Index> threads() const { return threads_; }
  llvm::ArrayRef<Index> lanes() const { return threads().take_front(kLaneBits); }
  llvm::ArrayRef<Index> warps() const { return threads().drop_front(kLaneBits); }
  Index register_bits() const { return (count_ - 1) & ~union_of(threads_); }
  /// The bits of the thread's id that choose among copies.
  uint32_t copy_bits() const;

  /// For each register, the part of its element's index that is the same in all threads.
  llvm::SmallVector<Index> register_indices() const;
  /// The register that holds `index` in whichever thread has it.
  unsigned register_of(Index index) const;

  /// The layout that leaves each element where it is, when `map` makes a tile of `count` elements.
  Layout mapped(const BitMap& map, Index count) const;
  /// Without `bits`, as after a reduction over them.
  Layout without(Index bits) const;
  /// Moves `bits` into registers; the threads that had them hold copies.
  Layout gathering(Index bits) const;
  /// Moves `bits` into registers; the threads that had them take other bits while there are any.
  Layout trading(Index bits) const;

  bool operator==(const Layout&) const = default;

 private:
  Index count_ = 1;
  BitList threads_;
};

}  // namespace kp::agent::tiles
