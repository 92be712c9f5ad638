#include "ir/ptx/float_modifiers.h"
#include "ir/ptx/instruction_set.h"

namespace kp::ir::ptx {
namespace {

constexpr std::string_view kIntegerTests[] = {"eq", "ne", "lt", "le", "gt",
                                              "ge", "lo", "ls", "hi", "hs"};
constexpr std::string_view kFloatTests[] = {"eq",  "ne",  "lt",  "le",  "gt",  "ge",  "equ",
                                            "neu", "ltu", "leu", "gtu", "geu", "num", "nan"};
/// Both lists start with the members of `CompareOp`, in order.
constexpr size_t kPlainTests = 6;

Value test_integers(size_t test, Value a, Value b) {
  if (test < kPlainTests) return a.compare(static_cast<CompareOp>(test), b);
  return a.bits().compare(
      static_cast<CompareOp>(test - kPlainTests + static_cast<size_t>(CompareOp::Lt)), b.bits());
}

Value test_floats(size_t test, Value a, Value b) {
  const Value unordered = a.is_nan() | b.is_nan();
  if (test >= 2 * kPlainTests) return kFloatTests[test] == "nan" ? unordered : ~unordered;
  const auto op = static_cast<CompareOp>(test % kPlainTests);
  const Value holds = a.compare(op, b);
  return test >= kPlainTests ? holds | unordered : op == CompareOp::Ne ? holds & ~unordered : holds;
}

/// Compares each lane of operands 1 and 2.
Lanes compare_lanes(Instruction& instruction, const DataType& type) {
  const bool floats = is_float(type.scalar);
  const size_t test =
      floats ? instruction.require_one_of(kFloatTests) : instruction.require_one_of(kIntegerTests);
  const bool flushes = floats && instruction.take("ftz");
  const Lanes a = instruction.read_lanes(instruction.operand(1), type);
  const Lanes b = instruction.read_lanes(instruction.operand(2), type);
  Lanes results;
  for (int i = 0; i < type.lanes; ++i) {
    results.push_back(!floats   ? test_integers(test, a[i], b[i])
                      : flushes ? test_floats(test, flushed(a[i]), flushed(b[i]))
                                : test_floats(test, a[i], b[i]));
  }
  return results;
}

/// `.and`, `.or` and `.xor` bring in a predicate, as operand 3.
void combine_with_predicate(Instruction& instruction, Lanes& results) {
  constexpr std::string_view kNames[] = {"and", "or", "xor"};
  constexpr BinaryOp kOps[] = {BinaryOp::And, BinaryOp::Or, BinaryOp::Xor};
  const std::optional<size_t> choice = instruction.take_one_of(kNames);
  if (!choice) return;
  const Value predicate = instruction.read(3, ScalarType::Bool);
  for (Value& result : results) result = result.apply(kOps[*choice], predicate);
}

void set_predicate(Instruction& instruction) {
  Lanes results = compare_lanes(instruction, instruction.type());
  if (results.size() == 1) results.push_back(~results[0]);
  combine_with_predicate(instruction, results);
  const Operand& target = instruction.operand(0);
  if (target.kind != Operand::Kind::Pair) return instruction.write(results[0]);
  for (size_t i = 0; i < 2; ++i) instruction.write(target.members[i], results[i]);
}

/// True is 1.0 in a float, and all ones in an integer.
void set_value(Instruction& instruction) {
  const DataType& target = instruction.type();
  Lanes results = compare_lanes(instruction, instruction.type(1));
  combine_with_predicate(instruction, results);
  const int lane_width = target.width() / static_cast<int>(results.size());
  if (lane_width < 16 || (is_float(target.scalar) && lane_width != bit_width(target.scalar)))
    throw instruction.unsupported_form();
  for (Value& result : results)
    result =
        is_float(target.scalar) ? result.to(target.scalar) : -result.to(unsigned_type(lane_width));
  instruction.write(instruction.registers().join(results));
}

void choose(Instruction& instruction, Value condition) {
  instruction.for_each_lane(2, [&](const Lanes& x) { return condition.select(x[0], x[1]); });
}

void select_by_predicate(Instruction& instruction) {
  choose(instruction, instruction.read(3, ScalarType::Bool));
}

void select_by_sign(Instruction& instruction) {
  Value tested = instruction.read(3, instruction.type(1).scalar);
  if (is_float(tested.type()) && instruction.take("ftz")) tested = flushed(tested);
  choose(instruction, tested.compare(CompareOp::Ge, tested.like(0)));
}

void move(Instruction& instruction) {
  instruction.for_each_lane(1, [](const Lanes& x) { return x[0]; });
}

constexpr Definition kDefinitions[] = {
    {"mov", move, "registers, constants, and vectors such as `{a, b}` on either side"},
    {"cvt", translate_conversion,
     "integers, floats and their pairs, `tf32`, `e4m3x2`, `e5m2x2`, `e2m1x2`, `e2m3x2`, `e3m2x2` "
     "and "
     "`ue8m0x2`; every rounding but `.rs`; `.sat`, `.satfinite`, `.relu` and `.ftz`"},
    {"setp", set_predicate, "every comparison, `.and`, `.or`, `.xor`, and two results"},
    {"set", set_value, "as `setp`"},
    {"selp", select_by_predicate, "every type"},
    {"slct", select_by_sign, "every type"},
    {"bar", nullptr, "a barrier of the program"},
    {"barrier", nullptr, "a barrier of the program"},
    {"fence", nullptr, "a full fence on a GPU"},
    {"membar", nullptr, "a full fence on a GPU"},
    {"griddepcontrol", nullptr, "no effect"},
    {"nanosleep", nullptr, "no effect"},
    {"prefetch", nullptr, "no effect"},
};

}  // namespace

std::span<const Definition> selection_instructions() { return kDefinitions; }

}  // namespace kp::ir::ptx
