#pragma once

#include "vm/bytecode.h"
#include "vm/strided.h"

/// Reads a register of any form as plain elements, and describes plain elements in a register.
namespace kp::vm {

/// `shape` with size 1 for each axis along which the tile does not vary.
ir::Shape varying_shape(const Tile& tile, const ir::Shape& shape);

/// The part of a tile that a `Box` or a true `Uniform` mask selects.
struct BoxRegion {
  BoxRegion(const Tile& mask, const ir::Shape& shape);

  Index start{};
  ir::Shape extents;
};

/// The element of a linear tile at `index`.
inline int64_t linear_value(const Tile& tile, const Index& index, int rank) {
  int64_t value = tile.base;
  int64_t table_offset = 0;
  for (int axis = 0; axis < rank; ++axis) {
    value += tile.axes[axis].step * index[axis];
    table_offset += tile.axes[axis].stride * index[axis];
  }
  if (tile.form != Form::Indexed) return value;
  return value + static_cast<int64_t>(load_element(tile.data + table_offset, sizeof(int64_t)));
}

/// Writes out the rest of a `Head`, which makes it `Data`.
void complete_head(Tile& tile, const Operand& operand);
/// The operand's tile, in any form but `Head`.
inline const Tile& whole(Frame& frame, const Operand& operand) {
  Tile& tile = frame[operand];
  if (tile.form == Form::Head) complete_head(tile, operand);
  return tile;
}
/// Where the first `length` elements lie side by side already, or null.
inline const std::byte* leading_data(const Tile& tile, const Operand& operand, int32_t length) {
  const bool has_them =
      tile.form == Form::Head ? tile.dense_count >= length : tile.is_dense(operand.count);
  return has_them ? tile.data : nullptr;
}

/// A symbolic tile is written to scratch memory, along the axes on which it varies.
View view_of(Frame& frame, const Operand& operand);
/// Copies the distinct elements of a view to scratch memory, in row-major order.
View compact_copy(Frame& frame, const View& view, const Operand& operand);
/// Every element in row-major order; a copy in scratch memory unless the tile is that already.
const std::byte* dense_data(Frame& frame, const Operand& operand);
const std::byte* dense_data(Frame& frame, const View& view, const Operand& operand);
const std::byte* dense_data_as(Frame& frame, const Operand& operand, ScalarType type);
void convert_array(ScalarType from, const std::byte* in, ScalarType to, std::byte* out,
                   size_t count);
/// The part of a tile that lies in `box`, from the box's first element.
View view_of_box(Frame& frame, const Operand& operand, const BoxRegion& box);

inline bool lies_within(const std::byte* data, const std::byte* start, size_t bytes) {
  return reinterpret_cast<uintptr_t>(data) - reinterpret_cast<uintptr_t>(start) < bytes;
}

inline bool overlap(const std::byte* a, size_t a_bytes, const std::byte* b, size_t b_bytes) {
  return lies_within(a, b, b_bytes) || lies_within(b, a, a_bytes);
}

/// Makes `result` the array of shape `stored` at `data`, broadcast along that shape's unit axes.
/// A single element becomes `Uniform`.
void set_data(Frame& frame, const Operand& result, const std::byte* data, const ir::Shape& stored);
/// Makes `result` the array that fills its buffer.
inline void set_dense(Frame& frame, const Operand& result) {
  set_data(frame, result, frame.buffer(result), result.shape);
}
/// Makes `result` the `length` elements at the start of its buffer, and any more repeats of the
/// last.
void set_head(Frame& frame, const Operand& result, int32_t length);
/// Fills `result` from `inside`, which starts at the box, and around the box from `outside`. Either
/// may lie in the result's buffer.
void set_boxed(Frame& frame, const Operand& result, const BoxRegion& box, View inside,
               View outside);
/// Sets `dense_count` after the axes of a `Data` tile were written.
void update_dense_count(Tile& tile, const Operand& operand);

/// Gives `result` the value of `source`, with any data in the result's own buffer.
void assign(Frame& frame, const Operand& result, const Operand& source);

}  // namespace kp::vm
