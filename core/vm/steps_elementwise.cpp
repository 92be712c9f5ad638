#include "vm/element_loops.h"
#include "vm/materialize.h"
#include "vm/steps.h"
#include "vm/symbolic.h"

namespace kp::vm {
namespace {

constexpr int kMostInputs = 3;

/// The common case: every operand is a plain array or uniform, so one call does it all.
bool map_flat(const Instruction& instruction, Frame& frame) {
  const Operand& result = instruction.out[0];
  simd::MapBlock block{.out = frame.buffer(result), .rows = 1};
  bool varies = false;
  simd::MapInput* input = block.in;
  for (const Operand& operand : instruction.in) {
    const Tile& tile = frame[operand];
    if (tile.form == Form::Uniform) {
      *input++ = {&tile.base, 0, true};
    } else if (tile.is_dense(result.count)) {
      *input++ = {tile.data, 0, false};
      varies = true;
    } else {
      return false;
    }
  }
  if (varies) {
    block.columns = result.count;
    instruction.loop(block);
    set_dense(frame, result);
  } else {
    Bits bits = 0;
    block.out = &bits;
    block.columns = 1;
    instruction.loop(block);
    frame[result].set_uniform(to_base(bits, result.type), result.rank());
  }
  return true;
}

/// Any forms and layouts. The result is stored only along the axes on which an operand varies.
void map_strided(const Instruction& instruction, Frame& frame) {
  const Operand& result = instruction.out[0];
  const size_t inputs = instruction.in.size();
  View views[kMostInputs] = {};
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

  const LoopNest<kMostInputs + 1> nest(
      stored, {&views[0].strides, &views[1].strides, &views[2].strides, &out_strides});
  simd::MapBlock block{.out_row_bytes = nest.strides[1][kMostInputs],
                       .rows = static_cast<size_t>(nest.extents[1]),
                       .columns = static_cast<size_t>(nest.extents[0])};
  nest.for_each_plane([&](const auto& offsets) {
    block.out = out + offsets[kMostInputs];
    for (size_t i = 0; i < inputs; ++i) {
      block.in[i] = {views[i].data + offsets[i], nest.strides[1][i], nest.strides[0][i] == 0};
    }
    instruction.loop(block);
  });
  set_data(frame, result, out, stored);
}

const Instruction* map(const Instruction& instruction, Frame& frame) {
  if (!map_flat(instruction, frame)) map_strided(instruction, frame);
  return instruction.next();
}

template <bool (*kShortcut)(const Instruction&, Frame&)>
const Instruction* map_unless(const Instruction& instruction, Frame& frame) {
  return kShortcut(instruction, frame) ? instruction.next() : map(instruction, frame);
}

/// Addition, subtraction and pointer arithmetic: `immediate` scales the right side.
bool add_scaled(const Instruction& instruction, Frame& frame) {
  return linear_sum(frame, instruction.out[0], {&instruction.in[0], 1},
                    {&instruction.in[1], instruction.immediate});
}

bool multiply(const Instruction& instruction, Frame& frame) {
  const int factor = frame[instruction.in[1]].form == Form::Uniform ? 1 : 0;
  const Tile& scale = frame[instruction.in[factor]];
  return scale.form == Form::Uniform &&
         linear_sum(frame, instruction.out[0], {&instruction.in[1 - factor], scale.base});
}

bool shift_left(const Instruction& instruction, Frame& frame) {
  const Tile& count = frame[instruction.in[1]];
  return count.form == Form::Uniform && count.base >= 0 && count.base < 63 &&
         linear_sum(frame, instruction.out[0], {&instruction.in[0], int64_t{1} << count.base});
}

template <BinaryOp kOp>
bool divide(const Instruction& instruction, Frame& frame) {
  return linear_divide(frame, instruction, kOp);
}

template <bool kGreatest>
bool extreme(const Instruction& instruction, Frame& frame) {
  return linear_extreme(frame, instruction, kGreatest);
}

template <BinaryOp kOp>
bool masks(const Instruction& instruction, Frame& frame) {
  return combine_masks(frame, instruction, kOp);
}

bool compare(const Instruction& instruction, Frame& frame) {
  return linear_compare(frame, instruction, static_cast<CompareOp>(instruction.immediate));
}

bool convert(const Instruction& instruction, Frame& frame) {
  return linear_convert(frame, instruction.out[0], instruction.in[0]);
}

bool select(const Instruction& instruction, Frame& frame) {
  const Tile& condition = frame[instruction.in[0]];
  if (condition.form != Form::Uniform) return false;
  assign(frame, instruction.out[0], instruction.in[condition.base != 0 ? 1 : 2]);
  return true;
}

const Instruction* call_extern(const Instruction& instruction, Frame& frame) {
  const Operand& result = instruction.out[0];
  const std::byte* arguments[4] = {};
  for (size_t i = 0; i < instruction.in.size(); ++i) {
    arguments[i] = dense_data(frame, instruction.in[i]);
  }
  call_for_each(*instruction.function, frame.buffer(result), arguments, result.count);
  set_dense(frame, result);
  return instruction.next();
}

bool holds_offsets(ScalarType type) { return is_integer(type) && type != ScalarType::Bool; }

Step binary_step(BinaryOp op, ScalarType type) {
  if (type == ScalarType::Bool && op == BinaryOp::And) return map_unless<masks<BinaryOp::And>>;
  if (type == ScalarType::Bool && op == BinaryOp::Or) return map_unless<masks<BinaryOp::Or>>;
  if (!holds_offsets(type)) return map;
  switch (op) {
    case BinaryOp::Add:
    case BinaryOp::Sub: return map_unless<add_scaled>;
    case BinaryOp::Mul: return map_unless<multiply>;
    case BinaryOp::Shl: return map_unless<shift_left>;
    case BinaryOp::Div: return map_unless<divide<BinaryOp::Div>>;
    case BinaryOp::Rem: return map_unless<divide<BinaryOp::Rem>>;
    case BinaryOp::Min: return map_unless<extreme<false>>;
    case BinaryOp::Max: return map_unless<extreme<true>>;
    default: return map;
  }
}

}  // namespace

void prepare_elementwise(Instruction& instruction, const ir::Kernel& kernel) {
  const ir::Op& op = *instruction.op;
  const ScalarType from = instruction.in[0].type;
  instruction.loop = element_loop(kernel, op);
  instruction.step = map;
  switch (op.kind) {
    case ir::OpKind::Binary:
      instruction.immediate = op.get<ir::BinaryAttr>().op == BinaryOp::Sub ? -1 : 1;
      instruction.step = binary_step(op.get<ir::BinaryAttr>().op, from);
      break;
    case ir::OpKind::AddPointer:
      instruction.immediate =
          static_cast<int64_t>(pointee_size(kernel.type(op.results[0]).element));
      instruction.step = map_unless<add_scaled>;
      break;
    case ir::OpKind::Compare:
      instruction.immediate = static_cast<int64_t>(op.get<ir::CompareAttr>().op);
      if (holds_offsets(from)) instruction.step = map_unless<compare>;
      break;
    case ir::OpKind::Convert:
    case ir::OpKind::Bitcast:
      if (is_integer(from) && holds_offsets(instruction.out[0].type)) {
        instruction.step = map_unless<convert>;
      }
      break;
    case ir::OpKind::Select: instruction.step = map_unless<select>; break;
    case ir::OpKind::Extern:
      instruction.function = &extern_function(op);
      if (instruction.loop == nullptr) instruction.step = call_extern;
      break;
    default: break;
  }
  if (const Step quicker = scalar_step(instruction)) instruction.step = quicker;
}

}  // namespace kp::vm
