#include <utility>

#include "vm/faults.h"
#include "vm/materialize.h"
#include "vm/run_state.h"
#include "vm/steps.h"

namespace kp::vm {
namespace {

const Instruction* constant(const Instruction& instruction, Frame& frame) {
  frame[instruction.out[0]].set_uniform(instruction.immediate, instruction.out[0].rank());
  return instruction.next();
}

const Instruction* program_id(const Instruction& instruction, Frame& frame) {
  frame[instruction.out[0]].base = frame.program.along[instruction.immediate];
  return instruction.next();
}

const Instruction* num_programs(const Instruction& instruction, Frame& frame) {
  frame[instruction.out[0]].base = frame.run->launch().grid[instruction.immediate];
  return instruction.next();
}

const Instruction* range(const Instruction& instruction, Frame& frame) {
  Tile& tile = frame[instruction.out[0]];
  tile.set_uniform(instruction.immediate, 1);
  if (instruction.out[0].count > 1) {
    tile.form = Form::Affine;
    tile.axes[0].step = 1;
    tile.bounds = {tile.base, tile.base + instruction.out[0].count - 1};
  }
  return instruction.next();
}

const Instruction* expand_dims(const Instruction& instruction, Frame& frame) {
  const Tile& source = whole(frame, instruction.in[0]);
  Tile& result = frame[instruction.out[0]];
  const auto added = static_cast<int>(instruction.immediate);
  result.describe_as(source, added);
  result.axes[added] = {};
  for (int axis = added; axis < instruction.in[0].rank(); ++axis) {
    result.axes[axis + 1] = source.axes[axis];
  }
  return instruction.next();
}

const Instruction* transpose(const Instruction& instruction, Frame& frame) {
  const Tile& source = whole(frame, instruction.in[0]);
  Tile& result = frame[instruction.out[0]];
  const std::vector<int>& order = instruction.op->get<ir::TransposeAttr>().order;
  result.describe_as(source, 0);
  for (size_t axis = 0; axis < order.size(); ++axis) result.axes[axis] = source.axes[order[axis]];
  if (result.form == Form::Data) update_dense_count(result, instruction.out[0]);
  return instruction.next();
}

/// Sizes are powers of two, so each bit of the row-major position has a step and a stride. A new
/// axis covers several bits, and exists if each of them goes twice as far as the one before.
bool regroup_axes(Tile& result, const ir::Shape& to, const Tile& source, const ir::Shape& from) {
  int source_axis = from.rank();
  int32_t taken = 0;
  const auto next_bit = [&] {
    while (taken == 0 || taken == from[source_axis]) {
      --source_axis;
      taken = 1;
    }
    const Axis& axis = source.axes[source_axis];
    const Axis bit{axis.step * taken, axis.stride * taken};
    taken *= 2;
    return bit;
  };
  for (int axis = to.rank(); axis-- > 0;) {
    const Axis first = to[axis] > 1 ? next_bit() : Axis{};
    for (int32_t weight = 2; weight < to[axis]; weight *= 2) {
      const Axis bit = next_bit();
      if (bit.step != first.step * weight || bit.stride != first.stride * weight) return false;
    }
    result.axes[axis] = first;
  }
  return true;
}

const Instruction* reshape(const Instruction& instruction, Frame& frame) {
  const Operand& from = instruction.in[0];
  const Operand& to = instruction.out[0];
  const Tile& source = whole(frame, from);
  frame[to].describe_as(source, 0);
  if (source.form == Form::Box || !regroup_axes(frame[to], to.shape, source, from.shape)) {
    copy_strided(frame.buffer(to), dense_strides(from.shape, from.size), view_of(frame, from),
                 from.shape, from.size);
    set_dense(frame, to);
  }
  return instruction.next();
}

/// `Join` and `Concat`: the second operand starts `immediate` bytes after the first.
const Instruction* place_both(const Instruction& instruction, Frame& frame) {
  const Operand& result = instruction.out[0];
  const Strides strides = dense_strides(result.shape, result.size);
  for (int side = 0; side < 2; ++side) {
    const Operand& source = instruction.in[side];
    copy_strided(frame.buffer(result) + side * instruction.immediate, strides,
                 view_of(frame, source), source.shape, source.size);
  }
  set_dense(frame, result);
  return instruction.next();
}

const Instruction* split(const Instruction& instruction, Frame& frame) {
  View source = view_of(frame, instruction.in[0]);
  for (const Operand& half : instruction.out) {
    copy_strided(frame.buffer(half), dense_strides(half.shape, half.size), source, half.shape,
                 half.size);
    set_dense(frame, half);
    source.data += source.strides[half.rank()];
  }
  return instruction.next();
}

template <typename Word, typename Choice>
void gather_rows(const Instruction& instruction, Frame& frame, const View& choices) {
  const Operand& result = instruction.out[0];
  const auto axis = static_cast<int>(instruction.immediate);
  const int last = result.rank() - 1;
  const int32_t length = instruction.in[0].shape[axis];
  View source = view_of(frame, instruction.in[0]);
  const ptrdiff_t chosen_stride = std::exchange(source.strides[axis], 0);
  const ptrdiff_t source_stride = source.strides[last];
  const ptrdiff_t choice_stride = choices.strides[last];
  auto* out = reinterpret_cast<Word*>(frame.buffer(result));
  Index row{};
  do {
    const std::byte* from = source.data + offset_at(source.strides, row, last);
    const std::byte* choice = choices.data + offset_at(choices.strides, row, last);
    for (const Word* end = out + result.shape[last]; out != end; ++out) {
      const auto chosen = static_cast<Choice>(load_element(choice, sizeof(Choice)));
      if (chosen < 0 || chosen >= length) throw gather_fault(frame.program, chosen, length);
      std::memcpy(out, from + chosen * chosen_stride, sizeof(Word));
      from += source_stride;
      choice += choice_stride;
    }
  } while (advance(row, result.shape, last));
}

const Instruction* gather(const Instruction& instruction, Frame& frame) {
  const Operand& indices = instruction.in[1];
  with_word(instruction.out[0].size, [&]<typename Word>(Word) {
    if (indices.type == ScalarType::I32) {
      return gather_rows<Word, int32_t>(instruction, frame, view_of(frame, indices));
    }
    const std::byte* wide = dense_data_as(frame, indices, ScalarType::I64);
    gather_rows<Word, int64_t>(instruction, frame,
                               {wide, dense_strides(indices.shape, sizeof(int64_t))});
  });
  set_dense(frame, instruction.out[0]);
  return instruction.next();
}

const Instruction* histogram(const Instruction& instruction, Frame& frame) {
  const Operand& input = instruction.in[0];
  const Operand& result = instruction.out[0];
  const std::byte* values = dense_data(frame, input);
  const std::byte* mask =
      instruction.in.size() > 1 ? dense_data(frame, instruction.in[1]) : nullptr;
  auto* bins = reinterpret_cast<int32_t*>(frame.buffer(result));
  std::fill_n(bins, result.count, 0);
  for (int32_t i = 0; i < input.count; ++i, values += input.size) {
    const int64_t bin = integer_value(load_element(values, input.size), input.type);
    if (bin >= 0 && bin < result.count && (mask == nullptr || mask[i] != std::byte{0})) ++bins[bin];
  }
  set_dense(frame, result);
  return instruction.next();
}

}  // namespace

void prepare_shape(Instruction& instruction) {
  const ir::Op& op = *instruction.op;
  const Operand& result = instruction.out[0];
  const auto use = [&](Step step, int64_t immediate = 0) {
    instruction.step = step;
    instruction.immediate = immediate;
  };
  switch (op.kind) {
    case ir::OpKind::Constant:
      return use(constant, to_base(op.get<ir::ConstantAttr>().bits, result.type));
    case ir::OpKind::ProgramId: return use(program_id, op.get<ir::AxisAttr>().axis);
    case ir::OpKind::NumPrograms: return use(num_programs, op.get<ir::AxisAttr>().axis);
    case ir::OpKind::Range: return use(range, op.get<ir::RangeAttr>().start);
    case ir::OpKind::ExpandDims: return use(expand_dims, op.get<ir::AxisAttr>().axis);
    case ir::OpKind::Transpose: return use(transpose);
    case ir::OpKind::Reshape: return use(reshape);
    case ir::OpKind::Join: return use(place_both, result.size);
    case ir::OpKind::Concat: return use(place_both, static_cast<int64_t>(result.bytes() / 2));
    case ir::OpKind::Split: return use(split);
    case ir::OpKind::Gather: return use(gather, op.get<ir::AxisAttr>().axis);
    case ir::OpKind::Histogram: return use(histogram);
    default: throw error("InvalidIR", "the interpreter has no step for {}", name_of(op.kind));
  }
}

}  // namespace kp::vm
