#include "vm/map_elements.h"

#include "vm/access.h"
#include "vm/materialize.h"

namespace kp::vm {
namespace {

constexpr int kMostInputs = 3;
using Views = std::array<View, kMostInputs>;
/// The last of its arrays is the result.
using MapNest = LoopNest<kMostInputs + 1>;

/// Sets the inputs of one row of `length` elements, if every operand is uniform or holds that many
/// side by side.
bool set_flat_inputs(simd::MapBlock& block, const Instruction& instruction, Frame& frame,
                     int32_t length) {
  block.rows = 1;
  block.columns = length;
  simd::MapInput* input = block.in;
  for (const Operand& operand : instruction.in) {
    const Tile& tile = frame[operand];
    const bool repeats = tile.form == Form::Uniform;
    const void* data = leading_data(tile, operand, length);
    if (!repeats && data == nullptr) return false;
    *input++ = {repeats ? &tile.base : data, 0, repeats};
  }
  return true;
}

/// How many leading elements settle the whole result.
int32_t settling_length(const Instruction& instruction, Frame& frame) {
  int32_t length = 1;
  for (const Operand& operand : instruction.in) {
    const Tile& tile = frame[operand];
    if (tile.form == Form::Uniform) continue;
    length = std::max(length, tile.form == Form::Head ? tile.dense_count : operand.count);
  }
  return length;
}

/// The common case, where one call does it all.
bool map_flat(const Instruction& instruction, Frame& frame) {
  const Operand& result = instruction.out[0];
  const int32_t length = settling_length(instruction, frame);
  simd::MapBlock block{.out = frame.buffer(result)};
  if (!set_flat_inputs(block, instruction, frame, length)) return false;
  if (length == 1) {
    Bits bits = 0;
    block.out = &bits;
    instruction.loop(block);
    frame[result].set_uniform(to_base(bits, result.type), result.rank());
    return true;
  }
  instruction.loop(block);
  set_head(frame, result, length);
  return true;
}

void run_nest(const Instruction& instruction, const MapNest& nest, const Views& views,
              std::byte* out) {
  simd::MapBlock block{.out_row_bytes = nest.strides[1][kMostInputs],
                       .rows = static_cast<size_t>(nest.extents[1]),
                       .columns = static_cast<size_t>(nest.extents[0])};
  nest.for_each_plane([&](const auto& offsets) {
    block.out = out + offsets[kMostInputs];
    for (size_t i = 0; i < instruction.in.size(); ++i) {
      block.in[i] = {views[i].data + offsets[i], nest.strides[1][i], nest.strides[0][i] == 0};
    }
    instruction.loop(block);
  });
}

MapNest nest_over(const ir::Shape& shape, const Views& views, const Strides& out_strides) {
  return {shape, {&views[0].strides, &views[1].strides, &views[2].strides, &out_strides}};
}

/// Any forms and layouts. The result is stored only along the axes on which an operand varies.
void map_strided(const Instruction& instruction, Frame& frame) {
  const Operand& result = instruction.out[0];
  const size_t inputs = instruction.in.size();
  Views views{};
  for (size_t i = 0; i < inputs; ++i) views[i] = view_of(frame, instruction.in[i]);

  ir::Shape stored = result.shape;
  int inner = 0;
  for (int axis = 0; axis < stored.rank(); ++axis) {
    if ((views[0].strides[axis] | views[1].strides[axis] | views[2].strides[axis]) != 0) {
      inner = axis;
    } else {
      stored[axis] = 1;
    }
  }
  std::byte* out = frame.buffer(result);
  const Strides out_strides = dense_strides(stored, result.size);
  for (size_t i = 0; i < inputs; ++i) {
    const ptrdiff_t stride = views[i].strides[inner];
    const bool has_rows = stride == 0 || stride == instruction.in[i].size;
    const bool would_be_overwritten = lies_within(views[i].data, out, result.bytes()) &&
                                      (views[i].data != out || views[i].strides != out_strides);
    if (!has_rows || would_be_overwritten) {
      views[i] = compact_copy(frame, views[i], instruction.in[i]);
    }
  }
  run_nest(instruction, nest_over(stored, views, out_strides), views, out);
  set_data(frame, result, out, stored);
}

bool map_into_line(const Instruction& instruction, const Access& access) {
  const MemoryLine line = find_line(access);
  simd::MapBlock block{.out = line.data};
  if (line.data == nullptr || !set_flat_inputs(block, instruction, access.frame, line.length)) {
    return false;
  }
  for (const Operand& operand : instruction.in) {
    if (is_disturbed(access.frame[operand], operand, line, access.size)) return false;
  }
  instruction.loop(block);
  return true;
}

bool map_into_block(const Instruction& instruction, const Access& access) {
  const std::optional<MemoryBlock> block = find_block(access);
  if (!block) return false;
  const int last = access.shape().rank() - 1;
  if (block->strides[last] != static_cast<ptrdiff_t>(access.size)) return false;
  Views views{};
  for (size_t i = 0; i < instruction.in.size(); ++i) {
    views[i] = view_of_box(access.frame, instruction.in[i], block->box);
    const ptrdiff_t stride = views[i].strides[last];
    if ((stride != 0 && stride != instruction.in[i].size) ||
        lies_within(views[i].data, block->allocation->data(), block->allocation->size())) {
      return false;
    }
  }
  run_nest(instruction, nest_over(block->box.extents, views, block->strides), views, block->data);
  return true;
}

}  // namespace

void map_elements(const Instruction& instruction, Frame& frame) {
  if (!map_flat(instruction, frame)) map_strided(instruction, frame);
}

bool map_into_memory(const Instruction& instruction, const Instruction& store, Frame& frame) {
  const Access access = access_of(store, frame, instruction.out[0].size);
  return access.has_no_live_lane() || map_into_line(instruction, access) ||
         map_into_block(instruction, access);
}

}  // namespace kp::vm
