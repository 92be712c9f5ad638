#include "simd/copy.h"
#include "vm/access.h"
#include "vm/steps.h"

namespace kp::vm {
namespace {

void copy_run(std::byte* out, ptrdiff_t out_stride, const std::byte* in, ptrdiff_t in_stride,
              size_t length, size_t size) {
  simd::copy_2d(out, {0, out_stride}, in, {0, in_stride}, 1, length, size);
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
        access_(access_of(instruction, frame, result_.size)),
        other_(instruction.in.size() > 2 ? &instruction.in[2] : nullptr),
        out_(frame.buffer(result_)) {}

  void run(bool may_view) {
    if (access_.has_no_live_lane()) return give_other();
    if (may_view && !is_masked()) {
      const MemoryLine line = find_line(access_);
      if (line.data != nullptr) return set_data(access_.frame, result_, line.data, result_.shape);
    }
    if (const std::optional<MemoryBlock> block = find_block(access_)) {
      if (!is_masked()) return from_block(*block, may_view);
      return set_boxed(access_.frame, result_, block->box, {block->data, block->strides}, other());
    }
    const int axis = find_run_axis(access_);
    if (axis < 0 || !from_runs(axis)) from_lanes();
  }

 private:
  bool is_masked() const { return !access_.has_all_lanes(); }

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
    with_word(size, [this]<typename Word>(Word) {
      for_each_lane(access_, [out = out_](size_t lane, const std::byte* element) {
        const Bits bits = element != nullptr ? load_element(element, sizeof(Word)) : 0;
        store_element(out + lane * sizeof(Word), bits, sizeof(Word));
      });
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
  frame[result].base = to_base(load_element(element, result.size), result.type);
  return instruction.next();
}

/// Whether the tile was loaded as a view, perhaps of the very memory that a store changes.
bool is_view_of_memory(Frame& frame, const Operand& operand) {
  const Tile& tile = frame[operand];
  return tile.form == Form::Data &&
         !lies_within(tile.data, frame.buffers.data(), frame.buffers.size());
}

bool store_line(const Access& access, const Operand& operand) {
  const MemoryLine line = find_line(access);
  if (line.data == nullptr) return false;
  const std::byte* values = leading_data(access.frame[operand], operand, line.length);
  const size_t bytes = line.length * access.size;
  if (values == nullptr || overlap(values, bytes, line.data, bytes)) return false;
  simd::copy_2d(line.data, {0, 1}, values, {0, 1}, 1, bytes, 1);
  return true;
}

bool store_block(const Access& access, const Operand& operand) {
  const std::optional<MemoryBlock> block = find_block(access);
  if (!block) return false;
  View values = view_of_box(access.frame, operand, block->box);
  if (lies_within(values.data, block->allocation->data(), block->allocation->size())) {
    Operand part = operand;
    part.shape = block->box.extents;
    values = compact_copy(access.frame, values, part);
  }
  copy_strided(block->data, block->strides, values, block->box.extents, access.size);
  return true;
}

const Instruction* store(const Instruction& instruction, Frame& frame) {
  const Operand& operand = instruction.in[1];
  const size_t size = operand.size;
  const int rank = operand.rank();
  const Access access = access_of(instruction, frame, size);
  if (access.has_no_live_lane() || store_line(access, operand) || store_block(access, operand)) {
    return instruction.next();
  }

  View values = view_of(frame, operand);
  if (is_view_of_memory(frame, operand)) values = compact_copy(frame, values, operand);
  const int axis = find_run_axis(access);
  const auto store_run = [&](const MemoryRun& run) {
    copy_run(run.data, run.stride, values.data + offset_at(values.strides, run.start, rank),
             values.strides[axis], run.length, size);
  };
  if (axis < 0 || !for_each_run(access, axis, store_run)) {
    const std::byte* dense = dense_data(frame, values, operand);
    with_word(size, [&]<typename Word>(Word) {
      for_each_lane(access, [dense](size_t lane, std::byte* element) {
        std::memcpy(element, dense + lane * sizeof(Word), sizeof(Word));
      });
    });
  }
  return instruction.next();
}

const Instruction* store_scalar(const Instruction& instruction, Frame& frame) {
  const Operand& value = instruction.in[1];
  std::byte* element = locate_element(frame[instruction.in[0]].base, value.size);
  if (element == nullptr) return store(instruction, frame);
  store_element(element, frame[value].base, value.size);
  return instruction.next();
}

/// Copies each row that a tile of pointers picks straight to its place in `line`.
bool copy_rows(const Access& from, const MemoryLine& line) {
  const int last = from.shape().rank() - 1;
  if (from.pointers().form != Form::Indexed || find_run_axis(from) != last) return false;
  std::byte* out = line.data;
  const auto size = static_cast<ptrdiff_t>(from.size);
  return for_each_run(from, last, [&](const MemoryRun& run) {
    copy_run(out, size, run.data, run.stride, run.length, size);
    out += run.length * size;
  });
}

}  // namespace

const Instruction* try_loading_into_memory(const Instruction& instruction, Frame& frame) {
  const Instruction& load = *instruction.next();
  const Instruction& store = *load.next();
  const Access from = access_of(load, frame, load.out[0].size);
  const Access to = access_of(store, frame, from.size);
  if (!from.has_all_lanes() || !to.has_all_lanes()) return &load;
  const MemoryLine line = find_line(to);
  return line.data != nullptr && copy_rows(from, line) ? store.next() : &load;
}

void prepare_load(Instruction& instruction, bool may_view) {
  if (instruction.in.size() == 1 && instruction.out[0].rank() == 0) {
    instruction.step = load_scalar;
  } else {
    instruction.step = may_view ? load<true> : load<false>;
  }
}

void prepare_store(Instruction& instruction) {
  const bool is_plain_scalar = instruction.in.size() == 2 && instruction.in[1].rank() == 0;
  instruction.step = is_plain_scalar ? store_scalar : store;
}

}  // namespace kp::vm
