#include "vm/materialize.h"

#include "simd/copy.h"

namespace kp::vm {
namespace {

/// A `Head` holds a multiple of this many elements, which loops take without a ragged end.
constexpr int32_t kHeadGrain = 32;

View stored_view(const Tile& tile, int rank) {
  View view{tile.data, {}};
  for (int axis = 0; axis < rank; ++axis) {
    view.strides[axis] = static_cast<ptrdiff_t>(tile.axes[axis].stride);
  }
  return view;
}

void write_linear(std::byte* out, const Tile& tile, const ir::Shape& shape, size_t size) {
  int inner = shape.rank() - 1;
  while (inner > 0 && shape[inner] == 1) --inner;
  const int32_t length = shape[inner];
  const Axis along = tile.axes[inner];
  Index index{};
  do {
    const int64_t first = linear_value(tile, index, inner);
    if (along.stride == 0) {
      simd::iota(out, first, along.step, length, size);
    } else {
      for (index[inner] = 0; index[inner] < length; ++index[inner]) {
        store_element(out + index[inner] * size, linear_value(tile, index, inner + 1), size);
      }
    }
    out += length * size;
  } while (advance(index, shape, inner));
}

void write_box(std::byte* out, const Tile& mask, const ir::Shape& shape) {
  static constexpr std::byte kTrue{1};
  const BoxRegion box(mask, shape);
  const Strides strides = dense_strides(shape, 1);
  std::memset(out, 0, shape.element_count());
  copy_strided(out + offset_at(strides, box.start, shape.rank()), strides, {&kTrue, {}},
               box.extents, 1);
}

/// Peels the margins off axis by axis, so that every element is written once.
void write_margins(std::byte* out, const Strides& strides, const ir::Shape& shape,
                   const BoxRegion& box, const View& from, size_t size) {
  const int rank = shape.rank();
  Index start{};
  ir::Shape extents = shape;
  const auto write = [&](int axis, int32_t first, int32_t end) {
    if (first == end) return;
    start[axis] = first;
    extents[axis] = end - first;
    copy_strided(out + offset_at(strides, start, rank), strides,
                 {from.data + offset_at(from.strides, start, rank), from.strides}, extents, size);
  };
  for (int axis = 0; axis < rank; ++axis) {
    write(axis, 0, box.start[axis]);
    write(axis, box.start[axis] + box.extents[axis], shape[axis]);
    start[axis] = box.start[axis];
    extents[axis] = box.extents[axis];
  }
}

}  // namespace

ir::Shape varying_shape(const Tile& tile, const ir::Shape& shape) {
  ir::Shape varying = shape;
  for (int axis = 0; axis < shape.rank(); ++axis) {
    if (!tile.axes[axis].varies()) varying[axis] = 1;
  }
  return varying;
}

BoxRegion::BoxRegion(const Tile& mask, const ir::Shape& shape) : extents(shape) {
  for (int axis = 0; axis < shape.rank(); ++axis) {
    start[axis] = static_cast<int32_t>(mask.axes[axis].off_at_start());
    extents[axis] -= start[axis] + static_cast<int32_t>(mask.axes[axis].off_at_end());
  }
}

void complete_head(Tile& tile, const Operand& operand) {
  const ptrdiff_t size = operand.size;
  std::byte* rest = const_cast<std::byte*>(tile.data) + tile.dense_count * size;
  simd::copy_2d(rest, {0, size}, rest - size, {0, 0}, 1, operand.count - tile.dense_count, size);
  tile.form = Form::Data;
  tile.dense_count = operand.count;
}

View view_of(Frame& frame, const Operand& operand) {
  const Tile& tile = whole(frame, operand);
  if (tile.form == Form::Data) return stored_view(tile, operand.rank());
  if (tile.form == Form::Uniform) return {reinterpret_cast<const std::byte*>(&tile.base), {}};
  const ir::Shape shape = varying_shape(tile, operand.shape);
  std::byte* data = frame.scratch->take(shape.element_count() * operand.size);
  if (tile.form == Form::Box) {
    write_box(data, tile, shape);
  } else {
    write_linear(data, tile, shape, operand.size);
  }
  return {data, dense_strides(shape, operand.size)};
}

View compact_copy(Frame& frame, const View& view, const Operand& operand) {
  ir::Shape shape = operand.shape;
  for (int axis = 0; axis < shape.rank(); ++axis) {
    if (view.strides[axis] == 0) shape[axis] = 1;
  }
  std::byte* data = frame.scratch->take(shape.element_count() * operand.size);
  const Strides strides = dense_strides(shape, operand.size);
  copy_strided(data, strides, view, shape, operand.size);
  return {data, strides};
}

const std::byte* dense_data(Frame& frame, const Operand& operand) {
  if (frame[operand].is_dense(operand.count)) return frame[operand].data;
  return dense_data(frame, view_of(frame, operand), operand);
}

const std::byte* dense_data(Frame& frame, const View& view, const Operand& operand) {
  const Strides strides = dense_strides(operand.shape, operand.size);
  if (view.strides == strides) return view.data;
  std::byte* data = frame.scratch->take(operand.bytes());
  copy_strided(data, strides, view, operand.shape, operand.size);
  return data;
}

const std::byte* dense_data_as(Frame& frame, const Operand& operand, ScalarType type) {
  const std::byte* dense = dense_data(frame, operand);
  if (operand.type == type) return dense;
  std::byte* converted = frame.scratch->take(operand.count * byte_size(type));
  convert_array(operand.type, dense, type, converted, operand.count);
  return converted;
}

void convert_array(ScalarType from, const std::byte* in, ScalarType to, std::byte* out,
                   size_t count) {
  simd::convert_loop(from, to)({.out = out, .rows = 1, .columns = count, .in = {{in, 0, false}}});
}

View view_of_box(Frame& frame, const Operand& operand, const BoxRegion& box) {
  const Tile& tile = frame[operand];
  const bool is_held = tile.form == Form::Head && box.start[0] + box.extents[0] <= tile.dense_count;
  View view = is_held ? stored_view(tile, 1) : view_of(frame, operand);
  view.data += offset_at(view.strides, box.start, operand.rank());
  return view;
}

void set_head(Frame& frame, const Operand& result, int32_t length) {
  if (length == result.count) return set_dense(frame, result);
  Tile& tile = frame[result];
  tile.form = Form::Head;
  tile.dense_count = length;
  tile.data = frame.buffer(result);
  tile.axes[0] = {0, result.size};
  // Only the steps for floats know this form.
  if (!is_float(result.type)) complete_head(tile, result);
}

void set_boxed(Frame& frame, const Operand& result, const BoxRegion& box, View inside,
               View outside) {
  std::byte* out = frame.buffer(result);
  const Strides strides = dense_strides(result.shape, result.size);
  std::byte* first = out + offset_at(strides, box.start, result.rank());
  // Gives whether the elements are where they belong; others are moved out of the way.
  const auto is_in_place = [&](View& view, const std::byte* place, const ir::Shape& extents) {
    if (!lies_within(view.data, out, result.bytes())) return false;
    if (view.data == place && view.strides == strides) return true;
    Operand part = result;
    part.shape = extents;
    view = compact_copy(frame, view, part);
    return false;
  };
  const bool has_inside = is_in_place(inside, first, box.extents);
  const bool has_outside = is_in_place(outside, out, result.shape);
  if (!has_inside) copy_strided(first, strides, inside, box.extents, result.size);

  ir::Shape written = result.shape;
  if (written.rank() == 1 && outside.strides[0] == 0 && is_float(result.type)) {
    const int32_t end = box.start[0] + box.extents[0];
    written[0] = std::min(result.count, (end / kHeadGrain + 1) * kHeadGrain);
  }
  if (!has_outside) write_margins(out, strides, written, box, outside, result.size);
  if (written[0] < result.shape[0]) return set_head(frame, result, written[0]);
  set_dense(frame, result);
}

void set_data(Frame& frame, const Operand& result, const std::byte* data, const ir::Shape& stored) {
  Tile& tile = frame[result];
  int32_t count = 1;
  for (int axis = stored.rank(); axis-- > 0;) {
    tile.axes[axis] = {0, stored[axis] > 1 ? int64_t{count} * result.size : 0};
    count *= stored[axis];
  }
  if (count == 1) {
    tile.form = Form::Uniform;
    tile.base = to_base(load_element(data, result.size), result.type);
  } else {
    tile.form = Form::Data;
    tile.data = data;
    tile.dense_count = count;
  }
}

void update_dense_count(Tile& tile, const Operand& operand) {
  int32_t count = 1;
  for (int axis = operand.rank(); axis-- > 0 && count > 0;) {
    const int64_t stride = tile.axes[axis].stride;
    if (stride != 0)
      count = stride == int64_t{count} * operand.size ? count * operand.shape[axis] : 0;
  }
  tile.dense_count = count;
}

void assign(Frame& frame, const Operand& result, const Operand& source) {
  const Tile& from = whole(frame, source);
  Tile& to = frame[result];
  const int rank = result.rank();
  to.describe_as(from, rank);
  std::byte* buffer = frame.buffer(result);
  if (!from.has_data() || lies_within(from.data, buffer, result.bytes())) return;

  ir::Shape stored = result.shape;
  for (int axis = 0; axis < rank; ++axis) {
    if (from.axes[axis].stride == 0) stored[axis] = 1;
  }
  const size_t size = from.form == Form::Indexed ? sizeof(int64_t) : result.size;
  const Strides strides = dense_strides(stored, size);
  copy_strided(buffer, strides, stored_view(from, rank), stored, size);
  for (int axis = 0; axis < rank; ++axis) to.axes[axis].stride = strides[axis];
  to.data = buffer;
  to.dense_count = static_cast<int32_t>(stored.element_count());
}

}  // namespace kp::vm
