#include "python/compiler/assembler.h"

#include <algorithm>

namespace kp::py {
namespace {

int32_t stack_effect(const Instruction& instruction) {
  constexpr struct {
    int8_t pushed, popped_per_a;
  } kEffects[] = {
#define KP_OP(name, pushed, popped_per_a) {pushed, popped_per_a},
#include "python/compiler/bytecode.def"
#undef KP_OP
  };
  const auto effect = kEffects[static_cast<size_t>(instruction.op)];
  return effect.pushed - effect.popped_per_a * instruction.a;
}

/// The second of each pair stays, since it may be the target of a jump.
void fuse_loads(std::vector<Instruction>& instructions) {
  for (size_t i = 0; i + 1 < instructions.size(); ++i) {
    if (instructions[i].op != Op::LoadSlot) continue;
    if (instructions[i + 1].op == Op::LoadSlot) instructions[i].op = Op::LoadTwoSlots;
    if (instructions[i + 1].op == Op::LoadConstant) instructions[i].op = Op::LoadSlotAndConstant;
  }
}

template <typename T>
int32_t append(std::vector<T>& items, T item) {
  items.push_back(std::move(item));
  return static_cast<int32_t>(items.size() - 1);
}

}  // namespace

Assembler::Assembler(Code& code) : code_(code), span_(code.span) {
  // An earlier attempt may have thrown half-way.
  code.origins.clear();
  code.regions.clear();
  code.variables.clear();
  code.keywords = {{}};
}

void Assembler::emit(Op op, size_t a, int32_t b, uint8_t variant) {
  instructions_.push_back({op, variant, static_cast<int32_t>(a), b});
  code_.origins.push_back({span_.begin, span_.end, region});
  depth_ += stack_effect(instructions_.back());
  code_.stack_size = std::max<size_t>(code_.stack_size, depth_);
}

void Assembler::emit_binary(BinaryOperator op, bool is_inplace) {
  constexpr Op kCommonest[] = {Op::Add, Op::Subtract, Op::Multiply};
  const auto variant = static_cast<uint8_t>(op);
  emit(variant < std::size(kCommonest) ? kCommonest[variant] : Op::Binary, is_inplace, 0, variant);
}

void Assembler::emit_named(Op op, Name name, int32_t b) {
  emit(op, append(code_.names, {name}), b);
}

void Assembler::emit_constant(Value value) {
  emit(Op::LoadConstant, append(code_.constants, std::move(value)));
}

void Assembler::emit_intrinsic(Intrinsic intrinsic, size_t operand_count) {
  emit(Op::Intrinsic, operand_count, append(code_.intrinsics, intrinsic));
}

void Assembler::emit_effect(Intrinsic intrinsic, size_t operand_count) {
  emit_intrinsic(intrinsic, operand_count);
  emit(Op::Pop);
}

void Assembler::emit_call(Op op, size_t argument_count, std::vector<Name> keywords) {
  emit(op, argument_count, keywords.empty() ? 0 : append(code_.keywords, std::move(keywords)));
}

void Assembler::emit_clear(int32_t slot) {
  emit_constant({});
  emit(Op::StoreSlot, slot);
}

void Assembler::emit_jump(Op op, Label target, int32_t a, uint8_t variant) {
  jumps_.push_back(instructions_.size());
  emit(op, a, target.id, variant);
  targets_[target.id].depth = op == Op::ForEach ? depth_ - 1 : depth_;
}

Assembler::Label Assembler::new_label() { return {append(targets_, {})}; }

void Assembler::bind(Label label) {
  Target& target = targets_[label.id];
  target.position = static_cast<int32_t>(instructions_.size());
  if (target.depth != kNowhere) depth_ = target.depth;
}

int32_t Assembler::take_slot() {
  if (free_slots_.empty()) return append(code_.variables, {});
  const int32_t slot = free_slots_.back();
  free_slots_.pop_back();
  return slot;
}

void Assembler::enter_guard(Label handler, int32_t slot) {
  region = append(code_.regions, {region, handler.id, slot});
}

void Assembler::enter_handler(int32_t slot) {
  region = append(code_.regions, {region, kNowhere, slot});
}

void Assembler::finish() {
  for (const size_t jump : jumps_) instructions_[jump].b = targets_[instructions_[jump].b].position;
  for (Region& guarded : code_.regions) {
    if (guarded.handler != kNowhere) guarded.handler = targets_[guarded.handler].position;
  }
  fuse_loads(instructions_);
  code_.instructions = std::move(instructions_);
}

}  // namespace kp::py
