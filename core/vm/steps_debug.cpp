#include "vm/faults.h"
#include "vm/materialize.h"
#include "vm/print.h"
#include "vm/run_state.h"
#include "vm/steps.h"

namespace kp::vm {
namespace {

std::vector<const std::byte*> dense_arrays(Frame& frame, const std::vector<Operand>& operands) {
  std::vector<const std::byte*> arrays;
  for (const Operand& operand : operands) arrays.push_back(dense_data(frame, operand));
  return arrays;
}

const Instruction* print(const Instruction& instruction, Frame& frame) {
  const auto operands = dense_arrays(frame, instruction.in);
  frame.run->print(frame.program,
                   printed_lines(frame.run->kernel(), *instruction.op, frame.program, operands));
  return instruction.next();
}

const Instruction* check(const Instruction& instruction, Frame& frame) {
  const Operand& condition = instruction.in[0];
  if (frame[condition].form == Form::Uniform && frame[condition].base != 0) {
    return instruction.next();
  }
  const std::byte* lanes = dense_data(frame, condition);
  if (std::memchr(lanes, 0, condition.count) != nullptr) {
    throw assertion_fault(*frame.run, *instruction.op, frame.program, lanes);
  }
  return instruction.next();
}

}  // namespace

void prepare_debug(Instruction& instruction) {
  instruction.step = instruction.op->kind == ir::OpKind::Print ? print : check;
}

}  // namespace kp::vm
