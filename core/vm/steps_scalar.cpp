#include <functional>

#include "simd/scalar.h"
#include "vm/steps.h"

// A scalar's register is `Uniform` from the start, so these steps write only its value.
namespace kp::vm {
namespace {

template <typename Word, typename Operation>
const Instruction* wrapping(const Instruction& instruction, Frame& frame) {
  const auto a = static_cast<uint64_t>(frame[instruction.in[0]].base);
  const auto b = static_cast<uint64_t>(frame[instruction.in[1]].base);
  frame[instruction.out[0]].base = static_cast<Word>(Operation{}(a, b));
  return instruction.next();
}

template <typename Comparison>
const Instruction* compare_signed(const Instruction& instruction, Frame& frame) {
  const bool holds = Comparison{}(frame[instruction.in[0]].base, frame[instruction.in[1]].base);
  frame[instruction.out[0]].base = holds ? 1 : 0;
  return instruction.next();
}

const Instruction* any_binary(const Instruction& instruction, Frame& frame) {
  const ScalarType type = instruction.out[0].type;
  const Bits bits = simd::scalar::binary(instruction.op->get<ir::BinaryAttr>().op, type,
                                         wrap_bits(frame[instruction.in[0]].base, type),
                                         wrap_bits(frame[instruction.in[1]].base, type));
  frame[instruction.out[0]].base = to_base(bits, type);
  return instruction.next();
}

const Instruction* add_pointer(const Instruction& instruction, Frame& frame) {
  const auto pointer = static_cast<uint64_t>(frame[instruction.in[0]].base);
  const auto offset = static_cast<uint64_t>(frame[instruction.in[1]].base);
  frame[instruction.out[0]].base =
      static_cast<int64_t>(pointer + offset * static_cast<uint64_t>(instruction.immediate));
  return instruction.next();
}

template <typename Word>
Step wrapping_step(BinaryOp op) {
  switch (op) {
    case BinaryOp::Add: return wrapping<Word, std::plus<>>;
    case BinaryOp::Sub: return wrapping<Word, std::minus<>>;
    case BinaryOp::Mul: return wrapping<Word, std::multiplies<>>;
    case BinaryOp::And: return wrapping<Word, std::bit_and<>>;
    default: return any_binary;
  }
}

Step compare_step(CompareOp op) {
  switch (op) {
    case CompareOp::Eq: return compare_signed<std::equal_to<>>;
    case CompareOp::Ne: return compare_signed<std::not_equal_to<>>;
    case CompareOp::Lt: return compare_signed<std::less<>>;
    case CompareOp::Le: return compare_signed<std::less_equal<>>;
    case CompareOp::Gt: return compare_signed<std::greater<>>;
    case CompareOp::Ge: return compare_signed<std::greater_equal<>>;
  }
  return nullptr;
}

}  // namespace

Step scalar_step(const Instruction& instruction) {
  const ir::Op& op = *instruction.op;
  const ScalarType type = instruction.in[0].type;
  if (instruction.out[0].rank() > 0 || !is_integer(type)) return nullptr;
  switch (op.kind) {
    case ir::OpKind::AddPointer: return add_pointer;
    case ir::OpKind::Compare:
      return type == ScalarType::U64 ? nullptr : compare_step(op.get<ir::CompareAttr>().op);
    case ir::OpKind::Binary:
      if (type == ScalarType::I32) return wrapping_step<int32_t>(op.get<ir::BinaryAttr>().op);
      if (type == ScalarType::I64) return wrapping_step<int64_t>(op.get<ir::BinaryAttr>().op);
      return any_binary;
    default: return nullptr;
  }
}

}  // namespace kp::vm
