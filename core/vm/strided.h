#pragma once

#include <array>
#include <cstddef>

#include "ir/type.h"

/// Loops over strided arrays of any rank. A shape here need not be made of powers of two.
namespace kp::vm {

/// In bytes.
using Strides = std::array<ptrdiff_t, ir::kMaxRank>;
using Index = std::array<int32_t, ir::kMaxRank>;

struct View {
  const std::byte* data;
  Strides strides;
};

/// Row-major, with 0 for the axes of size 1.
inline Strides dense_strides(const ir::Shape& shape, size_t element_bytes) {
  Strides strides{};
  auto stride = static_cast<ptrdiff_t>(element_bytes);
  for (int axis = shape.rank(); axis-- > 0;) {
    if (shape[axis] > 1) strides[axis] = stride;
    stride *= shape[axis];
  }
  return strides;
}

inline ptrdiff_t offset_at(const Strides& strides, const Index& index, int rank) {
  ptrdiff_t offset = 0;
  for (int axis = 0; axis < rank; ++axis) offset += strides[axis] * index[axis];
  return offset;
}

/// Steps the first `rank` axes of `index` in row-major order; false after the last.
inline bool advance(Index& index, const ir::Shape& shape, int rank) {
  for (int axis = rank; axis-- > 0;) {
    if (++index[axis] < shape[axis]) return true;
    index[axis] = 0;
  }
  return false;
}

/// The index of the element at a row-major position.
inline Index index_at(int64_t position, const ir::Shape& shape) {
  Index index{};
  for (int axis = shape.rank(); axis-- > 0;) {
    index[axis] = static_cast<int32_t>(position % shape[axis]);
    position /= shape[axis];
  }
  return index;
}

/// The fewest loops that walk `kArrays` arrays of one shape together: axes of size 1 are dropped
/// and neighbours merged. Loop 0 is the innermost, and there are always at least two.
template <int kArrays>
struct LoopNest {
  using Offsets = std::array<ptrdiff_t, kArrays>;

  LoopNest(const ir::Shape& shape, const std::array<const Strides*, kArrays>& arrays) {
    for (int axis = shape.rank(); axis-- > 0;) {
      if (shape[axis] == 1) continue;
      Offsets along;
      bool continues = depth > 0;
      for (int i = 0; i < kArrays; ++i) {
        along[i] = (*arrays[i])[axis];
        continues = continues && along[i] == strides[depth - 1][i] * extents[depth - 1];
      }
      if (continues) {
        extents[depth - 1] *= shape[axis];
      } else {
        extents[depth] = shape[axis];
        strides[depth++] = along;
      }
    }
    for (; depth < 2; ++depth) {
      extents[depth] = 1;
      strides[depth] = {};
    }
  }

  /// Calls `visit(offsets)` at the start of each plane that the two inner loops cover.
  template <typename Visit>
  void for_each_plane(const Visit& visit) const {
    Offsets offsets{};
    Index index{};
    for (;;) {
      visit(offsets);
      int loop = 2;
      for (; loop < depth && ++index[loop] == extents[loop]; ++loop) {
        index[loop] = 0;
        for (int i = 0; i < kArrays; ++i) offsets[i] -= strides[loop][i] * (extents[loop] - 1);
      }
      if (loop == depth) return;
      for (int i = 0; i < kArrays; ++i) offsets[i] += strides[loop][i];
    }
  }

  int depth = 0;
  int32_t extents[ir::kMaxRank];
  Offsets strides[ir::kMaxRank];
};

void copy_strided(std::byte* out, const Strides& out_strides, const View& in,
                  const ir::Shape& shape, size_t element_bytes);

}  // namespace kp::vm
