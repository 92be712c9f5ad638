#include "simd/copy.h"
#include "vm/access.h"
#include "vm/steps.h"

namespace kp::vm {
namespace {

const Operand* optional_operand(const Instruction& instruction, size_t index) {
  return index < instruction.in.size() ? &instruction.in[index] : nullptr;
}

void copy_run(std::byte* out, ptrdiff_t out_stride, const std::byte* in, ptrdiff_t in_stride,
              size_t length, size_t size) {
  if (out_stride == in_stride && in_stride == static_cast<ptrdiff_t>(size)) {
    std::memcpy(out, in, length * size);
  } else {
    simd::copy_2d(out, {0, out_stride}, in, {0, in_stride}, 1, length, size);
  }
}

void set_view(Tile& tile, const Operand& result, const View& view) {
  tile.form = Form::Data;
  tile.data = view.data;
  for (int axis = 0; axis < result.rank(); ++axis) tile.axes[axis] = {0, view.strides[axis]};
  update_dense_count(tile, result);
}

class Load {
 public:
  Load(const Instruction& instruction, Frame& frame)
      : result_(instruction.out[0]),
        access_{frame, instruction, optional_operand(instruction, 1), result_.size},
        other_(optional_operand(instruction, 2)),
        out_(frame.buffer(result_)) {}

  void run(bool may_view) {
    if (access_.has_no_live_lane()) return give_other();
    if (const std::optional<MemoryBlock> block = find_block(access_)) {
      return is_masked() ? from_box(*block) : from_block(*block, may_view);
    }
    const int axis = find_run_axis(access_);
    if (axis < 0 || !from_runs(axis)) from_lanes();
  }

 private:
  bool is_masked() const { return access_.mask().form != Form::Uniform; }

  /// Masked-off lanes without `other` are 0, as in the code that Triton generates.
  View other() const {
    static constexpr Bits kZero = 0;
    return other_ != nullptr ? view_of(access_.frame, *other_)
                             : View{reinterpret_cast<const std::byte*>(&kZero), {}};
  }

  void give_other() {
    if (other_ != nullptr) return assign(access_.frame, result_, *other_);
    access_.frame[result_].set_uniform(0, result_.rank());
  }

  void from_block(const MemoryBlock& block, bool may_view) {
    const View memory{block.data, block.strides};
    const auto end = memory.strides.begin() + result_.rank();
    if (may_view && std::find(memory.strides.begin(), end, ptrdiff_t{result_.size}) != end) {
      return set_view(access_.frame[result_], result_, memory);
    }
    const ir::Shape stored = varying_shape(access_.pointers(), result_.shape);
    copy_strided(out_, dense_strides(stored, result_.size), memory, stored, result_.size);
    set_data(access_.frame, result_, out_, stored);
  }

  void from_box(const MemoryBlock& block) {
    const Strides strides = dense_strides(result_.shape, result_.size);
    const int rank = result_.rank();
    const View padding = other();
    // Peel the margins off axis by axis, so that every element is written once.
    Index start{};
    ir::Shape extents = result_.shape;
    const auto pad = [&](int axis, int32_t from, int32_t to) {
      if (from == to) return;
      start[axis] = from;
      extents[axis] = to - from;
      copy_strided(out_ + offset_at(strides, start, rank), strides,
                   {padding.data + offset_at(padding.strides, start, rank), padding.strides},
                   extents, result_.size);
    };
    for (int axis = 0; axis < rank; ++axis) {
      pad(axis, 0, block.box.start[axis]);
      pad(axis, block.box.start[axis] + block.box.extents[axis], result_.shape[axis]);
      start[axis] = block.box.start[axis];
      extents[axis] = block.box.extents[axis];
    }
    copy_strided(out_ + offset_at(strides, start, rank), strides, {block.data, block.strides},
                 extents, result_.size);
    set_dense(access_.frame, result_);
  }

  /// The result is laid out with `axis` innermost, so that each run is one copy.
  bool from_runs(int axis) {
    const int rank = result_.rank();
    ir::Shape rows = result_.shape;
    rows[axis] = 1;
    Strides strides = dense_strides(rows, result_.size * static_cast<size_t>(result_.shape[axis]));
    strides[axis] = result_.size;
    if (is_masked()) copy_strided(out_, strides, other(), result_.shape, result_.size);
    set_view(access_.frame[result_], result_, {out_, strides});
    return for_each_run(access_, axis, [&](const MemoryRun& run) {
      copy_run(out_ + offset_at(strides, run.start, rank), result_.size, run.data, run.stride,
               run.length, result_.size);
    });
  }

  void from_lanes() {
    const size_t size = result_.size;
    if (is_masked()) {
      copy_strided(out_, dense_strides(result_.shape, size), other(), result_.shape, size);
    }
    for_each_lane(access_, [out = out_, size](size_t lane, const std::byte* element) {
      write_bits(out + lane * size, element != nullptr ? read_bits(element, size) : 0, size);
    });
    set_dense(access_.frame, result_);
  }

  const Operand& result_;
  const Access access_;
  const Operand* other_;
  std::byte* out_;
};

template <bool kMayView>
const Instruction* load(const Instruction& instruction, Frame& frame) {
  Load(instruction, frame).run(kMayView);
  return instruction.next();
}

const Instruction* load_scalar(const Instruction& instruction, Frame& frame) {
  const Operand& result = instruction.out[0];
  const std::byte* element = locate_element(frame[instruction.in[0]].base, result.size);
  if (element == nullptr) return load<false>(instruction, frame);
  frame[result].base = to_base(read_bits(element, result.size), result.type);
  return instruction.next();
}

/// Whether the tile was loaded as a view, perhaps of the very memory that a store changes.
bool is_view_of_memory(Frame& frame, const Operand& operand) {
  const Tile& tile = frame[operand];
  return tile.form == Form::Data &&
         !lies_within(tile.data, frame.buffers.data(), frame.buffers.size());
}

const Instruction* store(const Instruction& instruction, Frame& frame) {
  const Operand& operand = instruction.in[1];
  const size_t size = operand.size;
  const int rank = operand.rank();
  const Access access{frame, instruction, optional_operand(instruction, 2), size};
  if (access.has_no_live_lane()) return instruction.next();

  View values = view_of(frame, operand);
  if (const std::optional<MemoryBlock> block = find_block(access)) {
    const Allocation& target = *block->allocation;
    if (lies_within(values.data, target.data(), target.size())) {
      values = compact_copy(frame, values, operand);
    }
    values.data += offset_at(values.strides, block->box.start, rank);
    copy_strided(block->data, block->strides, values, block->box.extents, size);
    return instruction.next();
  }

  if (is_view_of_memory(frame, operand)) values = compact_copy(frame, values, operand);
  const int axis = find_run_axis(access);
  const auto store_run = [&](const MemoryRun& run) {
    copy_run(run.data, run.stride, values.data + offset_at(values.strides, run.start, rank),
             values.strides[axis], run.length, size);
  };
  if (axis < 0 || !for_each_run(access, axis, store_run)) {
    const std::byte* dense = dense_data(frame, values, operand);
    for_each_lane(access, [dense, size](size_t lane, std::byte* element) {
      write_bits(element, read_bits(dense + lane * size, size), size);
    });
  }
  return instruction.next();
}

const Instruction* atomic(const Instruction& instruction, Frame& frame) {
  const Operand& result = instruction.out[0];
  const size_t size = result.size;
  const bool swaps = instruction.op->kind == ir::OpKind::AtomicCompareSwap;
  const Access access{frame, instruction, swaps ? nullptr : optional_operand(instruction, 2), size};
  const std::byte* values = dense_data(frame, instruction.in[swaps ? 2 : 1]);
  const std::byte* expected = swaps ? dense_data(frame, instruction.in[1]) : nullptr;
  const ir::AtomicAttr::Update update = instruction.op->get<ir::AtomicAttr>().update;
  std::byte* out = frame.buffer(result);
  std::memset(out, 0, result.bytes());
  for_each_lane(access, [&](size_t lane, std::byte* element) {
    const Bits value = read_bits(values + lane * size, size);
    const Bits old =
        swaps ? atomic_compare_swap(element, size, read_bits(expected + lane * size, size), value)
              : atomic_update(element, update, result.type, value);
    write_bits(out + lane * size, old, size);
  });
  set_dense(frame, result);
  return instruction.next();
}

}  // namespace

void prepare_load(Instruction& instruction, bool may_view) {
  if (instruction.in.size() == 1 && instruction.out[0].rank() == 0) {
    instruction.step = load_scalar;
  } else {
    instruction.step = may_view ? load<true> : load<false>;
  }
}

void prepare_store(Instruction& instruction) { instruction.step = store; }

void prepare_atomic(Instruction& instruction) { instruction.step = atomic; }

}  // namespace kp::vm
