#include <climits>

#include "ir/ptx/instruction_set.h"

namespace kp::ir::ptx {
namespace {

using enum ScalarType;

ScalarType integer_type(Instruction& instruction) {
  return instruction.type_among({"s16", "s32", "s64", "u16", "u32", "u64", "s16x2", "u16x2"})
      .scalar;
}

ScalarType twice_as_wide(ScalarType type) {
  if (is_signed_integer(type)) return type == I16 ? I32 : I64;
  return type == U16 ? U32 : U64;
}

Value clamped_to_int32(Value wide) { return wide.max(INT_MIN).min(INT_MAX).to(I32); }

/// a + b or a - b, with a carry or borrow coming in if `kChained`, and going out for `.cc`.
template <BinaryOp kOp, bool kChained>
Value carrying(Instruction& instruction, Value a, Value b) {
  const auto carries = [](Value before, Value after) {
    return kOp == BinaryOp::Add ? after.bits() < before.bits() : after.bits() > before.bits();
  };
  const Operand flag{.name = kCarryFlag};
  const Value partial = a.apply(kOp, b);
  const Value result =
      kChained ? partial.apply(kOp, instruction.registers().read(kCarryFlag).to(a.type()))
               : partial;
  if (instruction.take("cc"))
    instruction.write(flag, carries(a, partial) | carries(partial, result));
  return result;
}

template <BinaryOp kOp, bool kChained>
void add_or_subtract(Instruction& instruction) {
  const bool saturates = integer_type(instruction) == I32 && !kChained && instruction.take("sat");
  instruction.for_each_lane(2, [&](const Lanes& x) {
    if (saturates) return clamped_to_int32(x[0].to(I64).apply(kOp, x[1].to(I64)));
    return carrying<kOp, kChained>(instruction, x[0], x[1]);
  });
}

Value high_half(Value a, Value b) {
  const Value high = a.apply(BinaryOp::MulHigh, b);
  if (!is_signed_integer(a.type())) return high;
  const int last = a.width() - 1;
  return high - ((a >> last) & b) - ((b >> last) & a);
}

Value product(Instruction& instruction) {
  constexpr std::string_view kParts[] = {"lo", "hi", "wide"};
  const ScalarType type = instruction.type_among({"s16", "s32", "s64", "u16", "u32", "u64"}).scalar;
  const size_t part =
      instruction.require_one_of(std::span(kParts).first(bit_width(type) == 64 ? 2 : 3));
  const Value a = instruction.read(1, type);
  const Value b = instruction.read(2, type);
  if (kParts[part] == "wide") return a.to(twice_as_wide(type)) * b.to(twice_as_wide(type));
  return kParts[part] == "lo" ? a * b : high_half(a, b);
}

Value product_of_24_bits(Instruction& instruction) {
  constexpr std::string_view kParts[] = {"lo", "hi"};
  const ScalarType type = instruction.type_among({"s32", "u32"}).scalar;
  const auto operand = [&](size_t index) {
    return (instruction.read(index, type) << 8 >> 8).to(I64);
  };
  const Value a = operand(1);
  return (a * operand(2) >> 16 * instruction.require_one_of(kParts)).to(type);
}

template <Value (*kProduct)(Instruction&)>
void multiply(Instruction& instruction) {
  instruction.write(kProduct(instruction));
}

template <Value (*kProduct)(Instruction&), bool kChained>
void multiply_add(Instruction& instruction) {
  const Value part = kProduct(instruction);
  const Value addend = instruction.read(3, part.type());
  if (part.type() == I32 && !kChained && instruction.take("sat")) {
    return instruction.write(clamped_to_int32(part.to(I64) + addend.to(I64)));
  }
  instruction.write(carrying<BinaryOp::Add, kChained>(instruction, part, addend));
}

template <BinaryOp kOp>
void binary(Instruction& instruction) {
  const bool chooses = kOp == BinaryOp::Min || kOp == BinaryOp::Max;
  const bool rectifies =
      is_signed_integer(integer_type(instruction)) && chooses && instruction.take("relu");
  instruction.for_each_lane(2, [&](const Lanes& x) {
    const Value result = x[0].apply(kOp, x[1]);
    return rectifies ? result.max(0) : result;
  });
}

template <UnaryOp kOp>
void unary(Instruction& instruction) {
  instruction.write(
      instruction.read(1, instruction.type_among({"s16", "s32", "s64"}).scalar).apply(kOp));
}

void add_distance(Instruction& instruction) {
  integer_type(instruction);
  instruction.for_each_lane(3,
                            [](const Lanes& x) { return x[0].max(x[1]) - x[0].min(x[1]) + x[2]; });
}

/// The `kTerms` parts of the first operand times as many bytes of the second, plus the third.
template <int kTerms>
void dot_product(Instruction& instruction) {
  constexpr std::string_view kHalves[] = {"lo", "hi"};
  const bool a_signed = instruction.type_among({"s32", "u32"}).scalar == I32;
  const bool b_signed = is_signed_integer(instruction.type(1).scalar);
  const ScalarType a_type = kTerms == 4 ? (a_signed ? I8 : U8) : (a_signed ? I16 : U16);
  const Lanes a = instruction.read_lanes(instruction.operand(1), {{}, a_type, kTerms});
  const Lanes b = instruction.read_lanes(instruction.operand(2), {{}, b_signed ? I8 : U8, 4});
  const size_t first = kTerms == 4 ? 0 : 2 * instruction.require_one_of(kHalves);
  Value sum = instruction.read(3, I32);
  for (size_t i = 0; i < kTerms; ++i) sum = sum + a[i].to(I32) * b[first + i].to(I32);
  instruction.write(sum);
}

constexpr Definition kDefinitions[] = {
    {"add", add_or_subtract<BinaryOp::Add, false>,
     "integers and pairs of 16 bits, with `.sat` and `.cc`"},
    {"sub", add_or_subtract<BinaryOp::Sub, false>, "as integer `add`"},
    {"addc", add_or_subtract<BinaryOp::Add, true>, "with `.cc`"},
    {"subc", add_or_subtract<BinaryOp::Sub, true>, "with `.cc`"},
    {"mul", multiply<product>, "integers, with `.lo`, `.hi` and `.wide`"},
    {"mad", multiply_add<product, false>, "as integer `mul`, and `.sat` and `.cc`"},
    {"madc", multiply_add<product, true>, "as integer `mul`, and `.cc`"},
    {"mul24", multiply<product_of_24_bits>, "`.lo` and `.hi`"},
    {"mad24", multiply_add<product_of_24_bits, false>, "`.lo` and `.hi`"},
    {"div", binary<BinaryOp::Div>, "integers"},
    {"rem", binary<BinaryOp::Rem>, "integers"},
    {"min", binary<BinaryOp::Min>, "integers and pairs of 16 bits, with `.relu`"},
    {"max", binary<BinaryOp::Max>, "as integer `min`"},
    {"abs", unary<UnaryOp::Abs>, "signed integers"},
    {"neg", unary<UnaryOp::Neg>, "signed integers"},
    {"sad", add_distance, "integers"},
    {"dp4a", dot_product<4>, "every mix of signs"},
    {"dp2a", dot_product<2>, "`.lo` and `.hi`"},
};

}  // namespace

std::span<const Definition> integer_instructions() { return kDefinitions; }

}  // namespace kp::ir::ptx
