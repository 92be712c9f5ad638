#include "tiles/layouts/layout.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <bit>

namespace kp::agent::tiles {

Layout Layout::replicated(Index count, int thread_bits) { return {count, BitList(thread_bits, 0)}; }

Layout Layout::striped(llvm::ArrayRef<Index> order, Index run, int thread_bits) {
  const int spare = std::max(0, static_cast<int>(order.size()) - thread_bits);
  BitList threads(order.drop_front(std::min(std::countr_zero(run), spare)));
  threads.resize(thread_bits, 0);
  return {Index{1} << order.size(), threads};
}

uint32_t Layout::copy_bits() const {
  uint32_t bits = 0;
  for (const auto [position, bit] : llvm::enumerate(threads_)) {
    if (bit == 0) bits |= 1U << position;
  }
  return bits;
}

llvm::SmallVector<Index> Layout::register_indices() const {
  const Index bits = register_bits();
  llvm::SmallVector<Index> indices{0};
  while (indices.back() != bits) indices.push_back((indices.back() - bits) & bits);
  return indices;
}

unsigned Layout::register_of(Index index) const {
  unsigned number = 0;
  int position = 0;
  for (Index bits = register_bits(); bits != 0; bits &= bits - 1, ++position) {
    if ((index & lowest_bit(bits)) != 0) number |= 1U << position;
  }
  return number;
}

Layout Layout::mapped(const BitMap& map, Index count) const {
  Layout result(count, threads_);
  for (Index& bit : result.threads_) bit = map(bit);
  return result;
}

Layout Layout::without(Index bits) const {
  return mapped(BitMap::dropping(count_, bits), count_ >> std::popcount(bits));
}

Layout Layout::gathering(Index bits) const {
  Layout result = *this;
  for (Index& bit : result.threads_) bit &= ~bits;
  return result;
}

Layout Layout::trading(Index bits) const {
  Layout result = *this;
  Index spare = register_bits() & ~bits;
  for (Index& bit : result.threads_) {
    if ((bit & bits) == 0) continue;
    bit = lowest_bit(spare);
    spare &= ~bit;
  }
  return result;
}

}  // namespace kp::agent::tiles
