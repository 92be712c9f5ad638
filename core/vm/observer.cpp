#include "vm/observer.h"

#include "ir/queries.h"
#include "vm/access.h"
#include "vm/element_loops.h"
#include "vm/footprint.h"
#include "vm/run_state.h"
#include "vm/steps.h"

namespace kp::vm {
namespace {

Access access_of(const Instruction& instruction, Frame& frame) {
  const ir::ElementType pointer = frame.run->kernel().type(instruction.op->operands[0]).element;
  return vm::access_of(instruction, frame, pointee_size(pointer));
}

void add_block(const Access& access, const MemoryBlock& block, Footprint& footprint) {
  const int rank = access.shape().rank();
  Repeat axes[ir::kMaxRank];
  for (int axis = 0; axis < rank; ++axis)
    axes[axis] = {block.box.extents[axis], block.strides[axis]};
  const auto first = static_cast<Address>(linear_value(access.pointers(), block.box.start, rank));
  add_array({first, static_cast<int64_t>(access.size)}, std::span(axes).first(rank), footprint);
}

/// False if some lane is stray, or the pointers are affine along no axis.
bool add_runs(const Access& access, std::vector<MemorySpan>& spans) {
  const int axis = find_run_axis(access);
  const int rank = access.shape().rank();
  const Strides lanes = dense_strides(access.shape(), 1);
  return axis >= 0 && for_each_run(access, axis, [&](const MemoryRun& run) {
           spans.push_back({static_cast<Address>(linear_value(access.pointers(), run.start, rank)),
                            run.stride, run.length,
                            static_cast<int32_t>(offset_at(lanes, run.start, rank)),
                            static_cast<int32_t>(lanes[axis])});
         });
}

void add_lanes(const Access& access, std::vector<MemorySpan>& spans) {
  const auto* addresses =
      reinterpret_cast<const Address*>(dense_data(access.frame, access.pointer_operand()));
  const std::byte* mask =
      access.mask_operand != nullptr ? dense_data(access.frame, *access.mask_operand) : nullptr;
  const auto size = static_cast<int64_t>(access.size);
  ElementLocator locate(access.size);
  MemorySpan* open = nullptr;
  for (int32_t lane = 0; lane < access.pointer_operand().count; ++lane) {
    if ((mask != nullptr && mask[lane] == std::byte{0}) || locate(addresses[lane]) == nullptr) {
      open = nullptr;
    } else if (open != nullptr && addresses[lane] == open->address + open->length * size) {
      ++open->length;
    } else {
      open = &spans.emplace_back(MemorySpan{addresses[lane], size, 1, lane, 1});
    }
  }
}

template <void (Observer::*kMember)(const OpEvent&)>
const Instruction* tell(const Instruction& instruction, Frame& frame) {
  (instruction.observer->*kMember)({instruction, frame});
  return instruction.next();
}

template <void (Observer::*kMember)(const OpEvent&, size_t)>
const Instruction* tell_of_region(const Instruction& instruction, Frame& frame) {
  (instruction.observer->*kMember)({instruction, frame}, instruction.immediate);
  return instruction.next();
}

const Instruction* tell_of_end(const Instruction& instruction, Frame& frame) {
  instruction.observer->end_program(frame.program);
  return instruction.next();
}

}  // namespace

const ir::Op& OpEvent::op() const { return *instruction_.op; }
const ProgramId& OpEvent::program() const { return frame_.program; }

const std::byte* OpEvent::operand(size_t index) const {
  return dense_data(frame_, instruction_.in[index]);
}

const std::byte* OpEvent::result(size_t index) const {
  return dense_data(frame_, instruction_.out[index]);
}

std::optional<Interval> OpEvent::operand_range(size_t index) const {
  const Tile& tile = frame_[instruction_.in[index]];
  return tile.is_linear() ? std::optional(tile.range()) : std::nullopt;
}

std::span<const MemorySpan> OpEvent::spans() const {
  thread_local std::vector<MemorySpan> spans;
  spans.clear();
  const Access access = access_of(instruction_, frame_);
  if (access.has_no_live_lane() || add_runs(access, spans)) return spans;
  spans.clear();
  add_lanes(access, spans);
  return spans;
}

void OpEvent::find_footprint(Footprint& footprint) const {
  footprint.patches.clear();
  footprint.omits_repeats = false;
  const Access access = access_of(instruction_, frame_);
  if (access.has_no_live_lane()) return;
  if (const std::optional<MemoryBlock> block = find_block(access)) {
    return add_block(access, *block, footprint);
  }
  for (const MemorySpan& span : spans()) {
    Repeat axis{span.length, span.stride};
    add_array({span.address, static_cast<int64_t>(access.size)}, {&axis, 1}, footprint);
  }
}

Step observer_step(Moment moment) {
  switch (moment) {
    case Moment::Before: return tell<&Observer::before>;
    case Moment::After: return tell<&Observer::after>;
    case Moment::Enter: return tell_of_region<&Observer::enter>;
    case Moment::Leave: return tell_of_region<&Observer::leave>;
    case Moment::End: return tell_of_end;
  }
  return nullptr;
}

}  // namespace kp::vm
