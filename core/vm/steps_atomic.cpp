#include <algorithm>
#include <mutex>

#include "ir/queries.h"
#include "vm/access.h"
#include "vm/run_state.h"
#include "vm/steps.h"

// A tile is updated by plain loops, while the launch's other atomics wait for their turn.
namespace kp::vm {
namespace {

using Update = ir::AtomicAttr::Update;

/// A smaller tile may be a lock that a plain store releases, which only the processor's own atomic
/// instructions cannot lose.
constexpr int32_t kFewestPlainLanes = 8;

class Atomic {
 public:
  Atomic(const Instruction& instruction, Frame& frame)
      : instruction_(instruction),
        result_(instruction.out[0]),
        swaps_(instruction.op->kind == ir::OpKind::AtomicCompareSwap),
        update_(instruction.op->get<ir::AtomicAttr>().update),
        access_(access_of(instruction, frame, result_.size)),
        values_(dense_data(frame, instruction.in[value_index(*instruction.op)])),
        old_(frame.buffer(result_)) {}

  void run() const {
    if (!access_.has_all_lanes()) std::memset(old_, 0, result_.bytes());
    std::unique_lock turn(access_.frame.run->atomics_turn(), std::defer_lock);
    if (instruction_.immediate != 0) turn.lock();
    if (swaps_ || result_.count < kFewestPlainLanes) return update_indivisibly();
    if (update_runs()) return;
    if (update_ != Update::Add) return update_lanes();
    switch (result_.type) {
      case ScalarType::F32: return add_lanes<float>();
      case ScalarType::I32:
      case ScalarType::U32: return add_lanes<uint32_t>();
      case ScalarType::I64:
      case ScalarType::U64: return add_lanes<uint64_t>();
      default: return update_lanes();
    }
  }

 private:
  /// `change(element, lane, value)` gives the element's old value.
  template <typename Change>
  void change_lanes(const Change& change) const {
    const size_t size = result_.size;
    for_each_lane(access_, [&](size_t lane, std::byte* element) {
      const Bits old = change(element, lane, load_element(values_ + lane * size, size));
      store_element(old_ + lane * size, old, size);
    });
  }

  void update_indivisibly() const {
    const size_t size = result_.size;
    const std::byte* expected = swaps_ ? dense_data(access_.frame, instruction_.in[1]) : nullptr;
    change_lanes([&](std::byte* element, size_t lane, Bits value) {
      if (!swaps_) return atomic_update(element, update_, result_.type, value);
      return atomic_compare_swap(element, size, load_element(expected + lane * size, size), value);
    });
  }

  void update_lanes() const {
    change_lanes([&](std::byte* element, size_t /*lane*/, Bits value) {
      const Bits old = load_element(element, result_.size);
      store_element(element, updated(update_, result_.type, old, value), result_.size);
      return old;
    });
  }

  template <typename T>
  void add_lanes() const {
    const auto* values = reinterpret_cast<const T*>(values_);
    auto* old = reinterpret_cast<T*>(old_);
    for_each_lane(access_, [values, old](size_t lane, std::byte* element) {
      T& total = *reinterpret_cast<T*>(element);
      old[lane] = total;
      total += values[lane];
    });
  }

  /// Lanes that share an element must meet it in row-major order, so only the last axis will do.
  bool update_runs() const {
    const int axis = result_.rank() - 1;
    const auto size = static_cast<ptrdiff_t>(result_.size);
    if (find_run_axis(access_) != axis || access_.pointers().axes[axis].step != size) return false;
    // An update cannot be repeated, so every address is checked before the first is made.
    if (!for_each_run(access_, axis, [](const MemoryRun&) {})) return false;
    const Strides strides = dense_strides(result_.shape, size);
    return for_each_run(access_, axis, [&](const MemoryRun& run) {
      const ptrdiff_t at = offset_at(strides, run.start, result_.rank());
      const auto length = static_cast<size_t>(run.length);
      std::memcpy(old_ + at, run.data, length * size);
      instruction_.loop({run.data, 0, 1, length, {{values_ + at}, {run.data}}});
    });
  }

  const Instruction& instruction_;
  const Operand& result_;
  bool swaps_;
  Update update_;
  const Access access_;
  const std::byte* values_;
  std::byte* old_;
};

const Instruction* atomic(const Instruction& instruction, Frame& frame) {
  const Operand& result = instruction.out[0];
  if (access_of(instruction, frame, result.size).has_no_live_lane()) {
    frame[result].set_uniform(0, result.rank());
  } else {
    Atomic(instruction, frame).run();
    set_dense(frame, result);
  }
  return instruction.next();
}

}  // namespace

bool has_tile_atomics(const ir::Kernel& kernel, const ir::Region& region) {
  return std::ranges::any_of(region.ops, [&](const ir::Op& op) {
    if (op.kind == ir::OpKind::AtomicUpdate) {
      return kernel.type(op.results[0]).shape.element_count() >= kFewestPlainLanes;
    }
    return std::ranges::any_of(
        op.regions, [&](const ir::Region& inner) { return has_tile_atomics(kernel, inner); });
  });
}

void prepare_atomic(Instruction& instruction, bool takes_turns) {
  instruction.immediate = takes_turns ? 1 : 0;
  const ScalarType type = instruction.out[0].type;
  const std::optional<BinaryOp> op = operation_of(instruction.op->get<ir::AtomicAttr>().update);
  instruction.loop = op ? simd::binary_loop(*op, type) : simd::convert_loop(type, type);
  instruction.step = atomic;
}

}  // namespace kp::vm
