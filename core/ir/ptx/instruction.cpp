#include "ir/ptx/instruction.h"

#include <algorithm>
#include <bit>

namespace kp::ir::ptx {
namespace {

using enum ScalarType;

constexpr DataType kDataTypes[] = {
    {"pred", Bool},      {"b8", U8},          {"b16", U16},      {"b32", U32},
    {"b64", U64},        {"u8", U8},          {"u16", U16},      {"u32", U32},
    {"u64", U64},        {"s8", I8},          {"s16", I16},      {"s32", I32},
    {"s64", I64},        {"u16x2", U16, 2},   {"s16x2", I16, 2}, {"f16", F16},
    {"bf16", BF16},      {"f32", F32},        {"f64", F64},      {"tf32", F32},
    {"f16x2", F16, 2},   {"bf16x2", BF16, 2}, {"f32x2", F32, 2}, {"e4m3x2", F8E4NV, 2},
    {"e5m2x2", F8E5, 2}, {"e2m1x2", U8},      {"e2m3x2", U16},   {"e3m2x2", U16},
    {"ue8m0x2", U16},
};

std::string describe_width(int width) {
  return width == 1 ? "a predicate" : kp::format("a {}-bit register", width);
}

/// A vector holds two or four registers of at least a byte.
int member_width(const Operand& vector, int width) {
  const auto count = static_cast<int>(vector.members.size());
  if ((count != 1 && count != 2 && count != 4) || width / count < 8) {
    throw error("ValueError", "{} registers cannot make up a vector of {} bits", count, width);
  }
  return width / count;
}

}  // namespace

const DataType* find_data_type(std::string_view name) {
  const auto* found = std::find_if(std::begin(kDataTypes), std::end(kDataTypes),
                                   [&](const DataType& type) { return type.name == name; });
  return found == std::end(kDataTypes) ? nullptr : found;
}

Instruction::Instruction(Registers& registers, std::string_view opcode,
                         std::vector<Operand> operands, std::optional<Value> guard)
    : registers_(registers), opcode_(opcode), operands_(std::move(operands)), guard_(guard) {
  for (size_t dot = opcode.find('.'); dot != std::string_view::npos;) {
    const size_t start = dot + 1;
    dot = opcode.find('.', start);
    const std::string_view part = opcode.substr(start, dot - start);
    const DataType* type = find_data_type(part);
    type != nullptr ? types_.push_back(type) : modifiers_.push_back(part);
  }
}

bool Instruction::take(std::string_view modifier) { return std::erase(modifiers_, modifier) != 0; }

std::optional<size_t> Instruction::take_one_of(std::span<const std::string_view> choices) {
  for (size_t i = 0; i < choices.size(); ++i) {
    if (take(choices[i])) return i;
  }
  return std::nullopt;
}

size_t Instruction::require_one_of(std::span<const std::string_view> choices) {
  if (const std::optional<size_t> choice = take_one_of(choices)) return *choice;
  throw error("ValueError", "`{}` needs one of the modifiers .{}", opcode_, join(choices, ", ."));
}

const DataType& Instruction::type(size_t index) {
  if (index >= types_.size()) {
    if (!modifiers_.empty()) throw unsupported_form();
    throw error("ValueError", "`{}` lacks a type, such as `.s32` or `.f32`", opcode_);
  }
  types_used_ = std::max(types_used_, index + 1);
  return *types_[index];
}

const DataType& Instruction::type_among(std::initializer_list<std::string_view> names) {
  if (std::find(names.begin(), names.end(), type().name) != names.end()) return type();
  throw error("ValueError", "`{}` has the wrong type: this instruction takes .{}", opcode_,
              join(names, ", ."));
}

Error Instruction::unsupported_form() const {
  return unsupported(kp::format("the PTX instruction `{}`", opcode_));
}

const Operand& Instruction::operand(size_t index) {
  if (index >= operands_.size())
    throw error("ValueError", "`{}` needs more than {} operands", opcode_, operands_.size());
  operands_used_ = std::max(operands_used_, index + 1);
  return operands_[index];
}

void Instruction::check_width(const std::string& name, int width) const {
  const int actual = registers_.width_of(name);
  if (actual == width || (allows_wide_ && actual > width)) return;
  Error mismatch = error("ValueError", "`{}` needs {} where it has `{}`, which is {}", opcode_,
                         describe_width(width), name, describe_width(actual));
  if (name.starts_with('$'))
    mismatch.diagnostic().help = "the constraint `h` gives 16 bits, `r` and `f` 32, `l` and `d` 64";
  throw mismatch;
}

Value Instruction::read_immediate(const Operand& operand, const DataType& type) const {
  Builder& builder = registers_.builder();
  const bool wants_number = is_float(type.scalar) && type.lanes == 1;
  if (operand.kind == Operand::Kind::Integer) {
    if (!wants_number) return Value::constant(builder, unsigned_type(type.width()), operand.bits);
    return Value::constant(builder, I64, operand.bits).to(type.scalar);
  }
  const Value number =
      Value::constant(builder, operand.kind == Operand::Kind::Single ? F32 : F64, operand.bits);
  if (wants_number) return number.to(type.scalar);
  if (type.width() < 32) throw error("ValueError", "`{}` cannot take a float constant", opcode_);
  return number.to(type.width() == 32 ? F32 : F64);
}

Value Instruction::read_whole(const Operand& operand, const DataType& type) {
  switch (operand.kind) {
    case Operand::Kind::Register: {
      if (operand.negated && type.scalar != Bool) {
        throw error("ValueError", "`{}` takes no predicate where it has `!{}`", opcode_,
                    operand.name)
            .help("only a predicate can be negated with `!`; `not` inverts the bits of a number");
      }
      check_width(operand.name, type.width());
      const Value value = registers_.read(operand.name);
      return operand.negated ? ~value : value;
    }
    case Operand::Kind::Vector: {
      const DataType member_type{{}, unsigned_type(member_width(operand, type.width()))};
      Lanes members;
      for (const Operand& member : operand.members)
        members.push_back(read_lanes(member, member_type)[0]);
      return registers_.join(members);
    }
    case Operand::Kind::Pair:
      throw error("ValueError", "only the result of `setp` may be a pair `p|q`");
    default: return read_immediate(operand, type);
  }
}

Lanes Instruction::read_lanes(const Operand& operand, const DataType& type) {
  return registers_.split(read_whole(operand, type), type.scalar, type.lanes);
}

void Instruction::write(const Operand& operand, Value value) {
  if (operand.kind == Operand::Kind::Vector) {
    const auto count = static_cast<int>(operand.members.size());
    const Lanes lanes =
        registers_.split(value, unsigned_type(member_width(operand, value.width())), count);
    for (int i = 0; i < count; ++i) write(operand.members[i], lanes[i]);
    return;
  }
  if (operand.kind != Operand::Kind::Register || operand.negated) {
    throw error("ValueError", "the result of `{}` must be a register", opcode_);
  }
  if (operand.name == "_") return;
  check_width(operand.name, value.width());
  if (const int width = registers_.width_of(operand.name); width != value.width()) {
    value = (is_signed_integer(value.type()) ? value : value.bits()).to(unsigned_type(width));
  }
  registers_.write(
      operand.name,
      guard_ ? guard_->select(value, registers_.read(operand.name).as(value.type())) : value);
}

void Instruction::for_each_lane(size_t arity, FunctionRef<Value(const Lanes&)> compute) {
  std::vector<Lanes> inputs(type().lanes);
  for (size_t index = 1; index <= arity; ++index) {
    const Lanes lanes = read_lanes(operand(index), type());
    for (size_t lane = 0; lane < lanes.size(); ++lane) inputs[lane].push_back(lanes[lane]);
  }
  Lanes results;
  for (const Lanes& input : inputs) results.push_back(compute(input));
  write(registers_.join(results));
}

void Instruction::finish() const {
  if (!modifiers_.empty()) {
    throw unsupported(
        kp::format("the modifier `.{}` of the PTX instruction `{}`", modifiers_[0], opcode_));
  }
  if (types_used_ != types_.size()) throw unsupported_form();
  if (operands_used_ != operands_.size()) {
    throw error("ValueError", "`{}` takes {} operands, but has {}", opcode_, operands_used_,
                operands_.size());
  }
}

}  // namespace kp::ir::ptx
