#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "ir/type.h"
#include "simd/element.h"
#include "vm/observer.h"

namespace kp::vm {

using simd::load_element;
using simd::store_element;
using simd::with_word;

/// How a register describes its elements. Offsets and masks stay symbolic for as long as their
/// run-time values allow, so that the usual load is a view or a few row copies.
enum class Form : uint8_t {
  Uniform,  ///< Every element is `base`. Scalars always have this form.
  Affine,   ///< Integers or pointers: `base` + sum(step * index), which never wraps in its type.
  Indexed,  ///< `Affine`, plus an entry of a small table of int64 at `data` + sum(stride * index).
  Box,      ///< A mask that holds inside a margin at both ends of each axis; never empty or full.
  Data,     ///< The element at `data` + sum(stride * index).
  /// Floats along one axis, of which the first `dense_count` lie at the start of the tile's own
  /// buffer. The others repeat the last of those, so a masked-off tail costs no work.
  Head,
};

/// All zero for an axis along which nothing varies, in every form. That makes splats and
/// broadcasts free: their result is the operand's own register.
struct Axis {
  int64_t step;
  int64_t stride;  ///< In bytes.

  // A `Box` keeps its margins in the same two fields.
  int64_t& off_at_start() { return step; }
  int64_t& off_at_end() { return stride; }
  int64_t off_at_start() const { return step; }
  int64_t off_at_end() const { return stride; }

  bool varies() const { return (step | stride) != 0; }
};

/// One register. Its type and shape are static, and kept in the instructions that use it.
struct Tile {
  Form form;
  /// For `Data` that is one row-major run, the run's length; otherwise 0. When it equals the
  /// reader's element count, the tile is a plain array.
  int32_t dense_count;
  /// A signed integer is sign-extended, anything else is its bits. Its low bytes are the element.
  int64_t base;
  const std::byte* data;
  /// Of `Affine` and `Indexed`: no element is lower or higher. Only `Affine` surely reaches both.
  Interval bounds;
  Axis axes[ir::kMaxRank];

  bool has_data() const { return form == Form::Data || form == Form::Indexed; }
  bool is_linear() const { return form <= Form::Indexed; }
  bool is_dense(int32_t count) const { return form == Form::Data && dense_count == count; }

  void set_uniform(int64_t value, int rank) {
    form = Form::Uniform;
    base = value;
    for (int axis = 0; axis < rank; ++axis) axes[axis] = {};
  }

  void describe_as(const Tile& other, int rank) {
    std::memcpy(static_cast<void*>(this), &other, offsetof(Tile, axes));
    for (int axis = 0; axis < rank; ++axis) axes[axis] = other.axes[axis];
  }

  /// Of a linear tile.
  Interval range() const { return form == Form::Uniform ? Interval{base, base} : bounds; }
};

/// Wraps `bits` to the type and extends it as `Tile::base` wants it.
constexpr int64_t to_base(Bits bits, ScalarType type) {
  return integer_value(wrap_bits(bits, type), type);
}

}  // namespace kp::vm
