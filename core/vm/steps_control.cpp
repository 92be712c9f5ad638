#include "vm/faults.h"
#include "vm/materialize.h"
#include "vm/run_state.h"
#include "vm/steps.h"

namespace kp::vm {

void Frame::execute(const Instruction* first) {
  const Instruction* instruction = first;
  const size_t mark = scratch->mark();
  try {
    while (instruction != nullptr) {
      instruction = instruction->step(*instruction, *this);
      scratch->release(mark);
    }
  } catch (Error& failure) {
    scratch->release(mark);
    if (instruction->op != nullptr) run->locate(failure.diagnostic(), *instruction->op);
    throw;
  }
}

namespace control {
namespace {

/// How far `from` is below `to`, or 0.
uint64_t distance_below(int64_t from, int64_t to, ScalarType type) {
  const auto start = static_cast<uint64_t>(from);
  const auto end = static_cast<uint64_t>(to);
  return (type == ScalarType::U64 ? start < end : from < to) ? end - start : 0;
}

template <int64_t kCost>
const Instruction* repeat_or_suspend(const Instruction& instruction, Frame& frame) {
  frame.run->check_may_go_on(frame.program);
  frame.patience -= kCost;
  if (kCost == 0 || frame.patience > 0) return instruction.target();
  frame.resume = instruction.target();
  return nullptr;
}

}  // namespace

const Instruction* stop(const Instruction& /*instruction*/, Frame& /*frame*/) { return nullptr; }

const Instruction* move(const Instruction& instruction, Frame& frame) {
  assign(frame, instruction.out[0], instruction.in[0]);
  return instruction.next();
}

const Instruction* jump(const Instruction& instruction, Frame& /*frame*/) {
  return instruction.target();
}

const Instruction* jump_unless(const Instruction& instruction, Frame& frame) {
  return frame[instruction.in[0]].base != 0 ? instruction.next() : instruction.target();
}

const Instruction* enter_for(const Instruction& instruction, Frame& frame) {
  const ScalarType type = instruction.out[0].type;
  const int64_t lower = frame[instruction.in[0]].base;
  const int64_t step = frame[instruction.in[2]].base;
  if (distance_below(lower, frame[instruction.in[1]].base, type) == 0) return instruction.target();
  if (distance_below(0, step, type) == 0) throw step_fault(frame.program, step);
  frame[instruction.out[0]].base = lower;
  return instruction.next();
}

const Instruction* repeat_for(const Instruction& instruction, Frame& frame) {
  int64_t& counter = frame[instruction.out[0]].base;
  const auto step = static_cast<uint64_t>(frame[instruction.in[2]].base);
  const uint64_t left =
      static_cast<uint64_t>(frame[instruction.in[1]].base) - static_cast<uint64_t>(counter);
  if (left <= step) return instruction.next();
  counter = static_cast<int64_t>(static_cast<uint64_t>(counter) + step);
  frame.run->check_may_go_on(frame.program);
  return instruction.target();
}

Step repeat_while(Listening listening) {
  switch (listening) {
    case Listening::Never: return repeat_or_suspend<0>;
    case Listening::ByLoad: return repeat_or_suspend<1>;
    case Listening::ByAtomic: return repeat_or_suspend<kPatience / 32>;
  }
  return nullptr;
}

}  // namespace control
}  // namespace kp::vm
