#include "ir/ptx/instruction_set.h"

namespace kp::ir::ptx {
namespace {

using enum ScalarType;

constexpr std::string_view kCountLimits[] = {"clamp", "wrap"};

/// A shift count of up to 32, by `.clamp` or `.wrap`.
Value limited(Value count, size_t limit) {
  return kCountLimits[limit] == "clamp" ? count.min(32) : count & 31;
}

/// A value of the type of `like` with its `count` lowest bits set.
Value low_ones(Value like, Value count) { return ~(like.like(-1) << count); }

ScalarType logic_type(Instruction& instruction) {
  // Strictly these take only untyped bits, but ptxas lets integer types pass.
  return instruction
      .type_among({"pred", "b16", "b32", "b64", "u16", "u32", "u64", "s16", "s32", "s64"})
      .scalar;
}

template <BinaryOp kOp>
void logic(Instruction& instruction) {
  logic_type(instruction);
  instruction.for_each_lane(2, [](const Lanes& x) { return x[0].apply(kOp, x[1]); });
}

void invert(Instruction& instruction) {
  instruction.write(~instruction.read(1, logic_type(instruction)));
}

void logical_not(Instruction& instruction) {
  const ScalarType type = logic_type(instruction);
  instruction.write(instruction.read(1, type).equals(0).to(type));
}

/// Splits the truth table on its first input, and so on down.
Value look_up(Bits table, std::span<const Value> inputs) {
  const Value first = inputs[0];
  const int half = 1 << (inputs.size() - 1);
  const Bits all = (Bits{1} << half) - 1;
  const Bits when_clear = table & all;
  const Bits when_set = (table >> half) & all;
  const auto rest = [&](Bits part) {
    return part == 0 || part == all ? first.like(part == 0 ? 0 : -1)
                                    : look_up(part, inputs.subspan(1));
  };
  if (when_clear == when_set) return rest(when_set);
  const Bits changes = when_clear ^ when_set;
  const Value flips = changes == all ? first : first & rest(changes);
  return when_clear == 0 ? flips : flips ^ rest(when_clear);
}

void logic_of_three(Instruction& instruction) {
  instruction.type_among({"b32"});
  const Operand& table = instruction.operand(4);
  if (table.kind != Operand::Kind::Integer)
    throw error("ValueError", "the truth table of `lop3` must be a constant");
  instruction.for_each_lane(3, [&](const Lanes& x) { return look_up(table.bits, x); });
}

template <BinaryOp kOp>
void shift(Instruction& instruction) {
  const Value a = instruction.read(
      1, instruction.type_among({"b16", "b32", "b64", "u16", "u32", "u64", "s16", "s32", "s64"})
             .scalar);
  const Value count = instruction.read(2, U32);
  instruction.write(a.apply(kOp, (a.width() < 32 ? count.min(a.width()) : count).to(a.type())));
}

/// Operands 1 and 2 as the low and high half of 64 bits.
Value read_double_word(Instruction& instruction) {
  instruction.type_among({"b32"});
  return instruction.registers().join({instruction.read(1, U32), instruction.read(2, U32)});
}

void funnel_shift(Instruction& instruction) {
  constexpr std::string_view kSides[] = {"l", "r"};
  const bool left = instruction.require_one_of(kSides) == 0;
  const Value count = limited(instruction.read(3, U32), instruction.require_one_of(kCountLimits));
  const Value both = read_double_word(instruction);
  instruction.write((left ? both << count >> 32 : both >> count).to(U32));
}

/// The four selectors that each special mode of `prmt` has for the control values 3 down to 0.
Value selectors_of(Instruction& instruction) {
  constexpr std::string_view kModes[] = {"f4e", "b4e", "rc8", "ecl", "ecr", "rc16"};
  constexpr Bits kSelectors[] = {0x6543'5432'4321'3210, 0x0123'7012'6701'5670,
                                 0x3333'2222'1111'0000, 0x3333'3222'3211'3210,
                                 0x3210'2210'1110'0000, 0x3232'1010'3232'1010};
  const Value control = instruction.read(3, U32);
  const std::optional<size_t> mode = instruction.take_one_of(kModes);
  if (!mode) return control;
  return (Value::constant(instruction.registers().builder(), U64, kSelectors[*mode]) >>
          (control & 3) * 16)
      .to(U32);
}

void permute(Instruction& instruction) {
  const Value both = read_double_word(instruction);
  const Value selectors = selectors_of(instruction);
  Lanes bytes;
  for (int i = 0; i < 4; ++i) {
    const Value selector = selectors >> 4 * i;
    const Value byte = (both >> (selector & 7) * 8).to(I8);
    bytes.push_back((selector & 8).equals(0).select(byte, byte >> 7));
  }
  instruction.write(instruction.registers().join(bytes));
}

/// Keeps the `length` lowest bits, and extends them by the type's sign.
Value extended(Value x, Value length) {
  const Value spare = length.like(x.width()) - length;
  return length.equals(0).select(x.like(0), x << spare >> spare);
}

void extract_field(Instruction& instruction) {
  const Value a = instruction.read(1, instruction.type_among({"u32", "u64", "s32", "s64"}).scalar);
  const Value shifted = a >> (instruction.read(2, U32) & 0xFF);
  instruction.write(extended(shifted, (instruction.read(3, U32) & 0xFF).min(a.width())));
}

void insert_field(Instruction& instruction) {
  const ScalarType type = instruction.type_among({"b32", "b64"}).scalar;
  const Value field = instruction.read(1, type);
  const Value base = instruction.read(2, type);
  const Value position = instruction.read(3, U32) & 0xFF;
  const Value mask = low_ones(base, instruction.read(4, U32) & 0xFF) << position;
  instruction.write(base ^ ((base ^ field << position) & mask));
}

void extend(Instruction& instruction) {
  const Value a = instruction.read(1, instruction.type_among({"u32", "s32"}).scalar);
  instruction.write(
      extended(a, limited(instruction.read(2, U32), instruction.require_one_of(kCountLimits))));
}

void make_mask(Instruction& instruction) {
  instruction.type_among({"b32"});
  const size_t limit = instruction.require_one_of(kCountLimits);
  instruction.for_each_lane(2, [&](const Lanes& x) {
    return low_ones(x[0], limited(x[1], limit)) << limited(x[0], limit);
  });
}

/// Calls libdevice's `function`, or its 64-bit twin.
Value call_on_bits(std::string_view function, Value x, bool keeps_width = false) {
  const ScalarType type = x.width() == 64 ? I64 : I32;
  return x.as(type).call(kp::format("__nv_{}{}", function, type == I64 ? "ll" : ""),
                         keeps_width ? type : I32);
}

Value read_bits(Instruction& instruction) {
  return instruction.read(1, instruction.type_among({"b32", "b64"}).scalar);
}

void count_ones(Instruction& instruction) {
  instruction.write(call_on_bits("popc", read_bits(instruction)));
}
void count_leading_zeros(Instruction& instruction) {
  instruction.write(call_on_bits("clz", read_bits(instruction)));
}
void reverse(Instruction& instruction) {
  instruction.write(call_on_bits("brev", read_bits(instruction), true));
}

void find_top_bit(Instruction& instruction) {
  const Value a = instruction.read(1, instruction.type_among({"u32", "u64", "s32", "s64"}).scalar);
  const int last = a.width() - 1;
  const Value zeros = call_on_bits("clz", is_signed_integer(a.type()) ? a ^ a >> last : a);
  instruction.write(
      (zeros > last)
          .select(zeros.like(-1), instruction.take("shiftamt") ? zeros : zeros.like(last) - zeros));
}

constexpr Definition kDefinitions[] = {
    {"and", logic<BinaryOp::And>, "bits and predicates"},
    {"or", logic<BinaryOp::Or>, "bits and predicates"},
    {"xor", logic<BinaryOp::Xor>, "bits and predicates"},
    {"not", invert, "bits and predicates"},
    {"cnot", logical_not, "bits"},
    {"lop3", logic_of_three, "without a predicate result"},
    {"shl", shift<BinaryOp::Shl>, "bits"},
    {"shr", shift<BinaryOp::Shr>, "bits and integers"},
    {"shf", funnel_shift, "`.l` and `.r`, with `.clamp` and `.wrap`"},
    {"prmt", permute, "every mode"},
    {"bfe", extract_field, "signed and unsigned"},
    {"bfi", insert_field, "32 and 64 bits"},
    {"szext", extend, "`.clamp` and `.wrap`"},
    {"bmsk", make_mask, "`.clamp` and `.wrap`"},
    {"popc", count_ones, "32 and 64 bits"},
    {"clz", count_leading_zeros, "32 and 64 bits"},
    {"brev", reverse, "32 and 64 bits"},
    {"bfind", find_top_bit, "with `.shiftamt`"},
};

}  // namespace

std::span<const Definition> bit_instructions() { return kDefinitions; }

}  // namespace kp::ir::ptx
