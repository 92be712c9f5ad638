#include <cmath>

#include "ir/ptx/float_modifiers.h"
#include "ir/ptx/instruction_set.h"

namespace kp::ir::ptx {
namespace {

/// Applies `compute` to each lane, with the modifiers that act on operands and results.
void compute_floats(Instruction& instruction, size_t arity,
                    FunctionRef<Value(const Lanes&)> compute) {
  instruction.type_among({"f16", "f16x2", "bf16", "bf16x2", "f32", "f32x2", "f64"});
  const bool flushes = instruction.take("ftz");
  const bool saturates = instruction.take("sat");
  instruction.for_each_lane(arity, [&](Lanes x) {
    for (Value& operand : x) operand = flushes ? flushed(operand) : operand;
    const Value result = flushes ? flushed(compute(x)) : compute(x);
    return saturates ? saturated(result) : result;
  });
}

/// `function` is libdevice's name for the operation, which serves the directions that the IR lacks.
void compute_rounded(Instruction& instruction, std::string_view function, size_t arity,
                     FunctionRef<Value(const Lanes&)> nearest) {
  const Direction direction = take_direction(instruction);
  if (direction == Direction::Nearest) return compute_floats(instruction, arity, nearest);
  const ScalarType type = instruction.type_among({"f32", "f32x2", "f64"}).scalar;
  const bool single = type == ScalarType::F32;
  const std::string stem = function == "fma" ? (single ? "fmaf" : "fma")
                                             : kp::format("{}{}", single ? "f" : "d", function);
  compute_floats(instruction, arity, [&](const Lanes& x) {
    return x[0].call(kp::format("__nv_{}{}", stem, suffix_of(direction)), type,
                     std::span(x).subspan(1));
  });
}

/// An approximate form gets the result that it approximates.
void take_approximation(Instruction& instruction) {
  constexpr std::string_view kApproximations[] = {"approx", "full"};
  instruction.take_one_of(kApproximations);
}

void add(Instruction& instruction) {
  compute_rounded(instruction, "add", 2, [](const Lanes& x) { return x[0] + x[1]; });
}

void subtract(Instruction& instruction) {
  compute_rounded(instruction, "sub", 2, [](const Lanes& x) { return x[0] - x[1]; });
}

void multiply(Instruction& instruction) {
  compute_rounded(instruction, "mul", 2, [](const Lanes& x) { return x[0] * x[1]; });
}

void multiply_add(Instruction& instruction) {
  const bool rectifies = instruction.take("relu");
  compute_rounded(instruction, "fma", 3, [&](const Lanes& x) {
    const Value result = x[0].fma(x[1], x[2]);
    return rectifies ? rectified(result) : result;
  });
}

void divide(Instruction& instruction) {
  take_approximation(instruction);
  compute_rounded(instruction, "div", 2,
                  [](const Lanes& x) { return x[0].apply(BinaryOp::Div, x[1]); });
}

void reciprocal(Instruction& instruction) {
  take_approximation(instruction);
  compute_rounded(instruction, "rcp", 1,
                  [](const Lanes& x) { return x[0].like(1).apply(BinaryOp::Div, x[0]); });
}

void square_root(Instruction& instruction) {
  take_approximation(instruction);
  compute_rounded(instruction, "sqrt", 1, [](const Lanes& x) { return x[0].apply(UnaryOp::Sqrt); });
}

template <UnaryOp kOp>
void function(Instruction& instruction) {
  take_approximation(instruction);
  compute_floats(instruction, 1, [](const Lanes& x) { return x[0].apply(kOp); });
}

Value sign_of(Value x) { return x.bits() & Bits{1} << (x.width() - 1); }
Value with_sign(Value magnitude, Value sign) {
  return (magnitude.abs().bits() | sign).as(magnitude.type());
}

/// PTX orders -0 before +0, which the IR leaves open.
Value ordered_extreme(BinaryOp op, Value a, Value b) {
  const bool least = op == BinaryOp::Min || op == BinaryOp::MinPropagateNan;
  const Value of_equals = a.bits().apply(least ? BinaryOp::Or : BinaryOp::And, b.bits());
  return a.equals(b).select(of_equals.as(a.type()), a.apply(op, b));
}

template <BinaryOp kSkipping, BinaryOp kPropagating>
void extreme(Instruction& instruction) {
  const BinaryOp op = instruction.take("NaN") ? kPropagating : kSkipping;
  const bool of_magnitudes = instruction.take("abs");
  const bool xors_signs = instruction.take("xorsign");
  compute_floats(instruction, instruction.operand_count() == 4 ? 3 : 2, [&](const Lanes& x) {
    const auto operand = [&](size_t i) { return of_magnitudes ? x[i].abs() : x[i]; };
    Value result = operand(0);
    for (size_t i = 1; i < x.size(); ++i) result = ordered_extreme(op, result, operand(i));
    return xors_signs ? with_sign(result, sign_of(x[0]) ^ sign_of(x[1])) : result;
  });
}

void copy_sign(Instruction& instruction) {
  compute_floats(instruction, 2, [](const Lanes& x) { return with_sign(x[1], sign_of(x[0])); });
}

void test_property(Instruction& instruction) {
  constexpr std::string_view kProperties[] = {"finite",     "infinite", "number",
                                              "notanumber", "normal",   "subnormal"};
  const size_t property = instruction.require_one_of(kProperties);
  const Value x = instruction.read(1, instruction.type_among({"f32", "f64"}).scalar).abs();
  const Value finite = x < INFINITY;
  const Value subnormal = (x > 0) & (x < smallest_normal(x));
  const Value answers[] = {finite,     x.equals(INFINITY),  ~x.is_nan(),
                           x.is_nan(), finite & ~subnormal, subnormal};
  instruction.write(answers[property]);
}

constexpr Definition kDefinitions[] = {
    {"add", add, "floats and their pairs, with `.rn`, `.rz`, `.rm`, `.rp`, `.ftz` and `.sat`"},
    {"sub", subtract, "as float `add`"},
    {"mul", multiply, "as float `add`"},
    {"fma", multiply_add, "as float `add`, and `.relu`"},
    {"mad", multiply_add, "as `fma`"},
    {"div", divide, "floats, in each direction; `.approx` and `.full` round to nearest"},
    {"rcp", reciprocal, "as float `div`"},
    {"sqrt", square_root, "as float `div`"},
    {"rsqrt", function<UnaryOp::Rsqrt>, "as exact as `tl.rsqrt`"},
    {"sin", function<UnaryOp::Sin>, "as exact as `tl.sin`"},
    {"cos", function<UnaryOp::Cos>, "as exact as `tl.cos`"},
    {"lg2", function<UnaryOp::Log2>, "as exact as `tl.log2`"},
    {"ex2", function<UnaryOp::Exp2>, "as exact as `tl.exp2`"},
    {"tanh", function<UnaryOp::Tanh>, "as exact as libdevice's `tanh`"},
    {"abs", function<UnaryOp::Abs>, "floats and their pairs"},
    {"neg", function<UnaryOp::Neg>, "floats and their pairs"},
    {"min", extreme<BinaryOp::Min, BinaryOp::MinPropagateNan>,
     "two or three floats, with `.NaN`, `.abs` and `.xorsign`"},
    {"max", extreme<BinaryOp::Max, BinaryOp::MaxPropagateNan>, "as float `min`"},
    {"copysign", copy_sign, "floats"},
    {"testp", test_property, "every property"},
};

}  // namespace

std::span<const Definition> float_instructions() { return kDefinitions; }

}  // namespace kp::ir::ptx
