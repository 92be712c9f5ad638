#include "vm/lifetimes.h"

#include <algorithm>

namespace kp::vm {

using ir::OpKind;

bool is_view(const ir::Kernel& kernel, const ir::Op& op) {
  switch (op.kind) {
    case OpKind::Splat:
    case OpKind::Broadcast:
    case OpKind::ExpandDims:
    case OpKind::Reshape:
    case OpKind::Transpose: return true;
    case OpKind::Bitcast:
      return kernel.type(op.operands[0]).element.storage() ==
             kernel.type(op.results[0]).element.storage();
    default: return false;
  }
}

bool synchronises(const ir::Op& op) {
  return effect_of(op.kind) == ir::Effect::Writes ||
         (op.kind == OpKind::Load && op.get<ir::AccessAttr>().is_volatile);
}

Lifetimes::Lifetimes(const ir::Kernel& kernel, bool has_prologue)
    : kernel_(kernel), values_(kernel.values.size()) {
  split_prologue(has_prologue);
  for (const ir::Op* op : prologue_) visit(*op);
  // Programs follow each other in one frame, as the rounds of a loop do.
  loops_.push_back({++now_, {}});
  for (const ir::Op* op : body_) visit(*op);
  close_loop();
}

bool Lifetimes::outlives_a_write(ir::ValueId value) const {
  const ValueLife& life = values_[index_of(value)];
  const auto write = std::lower_bound(writes_.begin(), writes_.end(), life.defined);
  return write != writes_.end() && *write < life.last_use;
}

void Lifetimes::split_prologue(bool has_prologue) {
  std::vector<bool> varies(kernel_.values.size());
  for (const ir::Op& op : kernel_.body.ops) {
    const bool is_same_for_all =
        has_prologue && effect_of(op.kind) == ir::Effect::Pure && op.kind != OpKind::ProgramId &&
        op.regions.empty() &&
        std::none_of(op.operands.begin(), op.operands.end(),
                     [&](ir::ValueId operand) { return varies[index_of(operand)]; });
    (is_same_for_all ? prologue_ : body_).push_back(&op);
    for (const ir::ValueId result : op.results) varies[index_of(result)] = !is_same_for_all;
  }
}

void Lifetimes::visit(const ir::Op& op) {
  const Time start = ++now_;
  for (const ir::ValueId operand : op.operands) use(operand);
  if (synchronises(op)) writes_.push_back(now_);
  if (effect_of(op.kind) == ir::Effect::Writes) {
    // These operands are still read while memory changes. A store guards its values by itself.
    ++now_;
    for (size_t i = 0; i < op.operands.size(); ++i) {
      if (op.kind != OpKind::Store || i != 1) use(op.operands[i]);
    }
  }
  if (!op.regions.empty()) visit_regions(op);
  for (const ir::ValueId result : op.results) define(result);
  if (is_view(kernel_, op)) values_[index_of(op.results[0])].viewed = op.operands[0];
  ops_[&op] = {start, now_};
}

void Lifetimes::visit_regions(const ir::Op& op) {
  if (op.kind != OpKind::If) loops_.push_back({++now_, {}});
  for (const ir::Region& region : op.regions) {
    ++now_;
    for (const ir::ValueId argument : region.arguments) define(argument);
    for (const ir::Op& inner : region.ops) visit(inner);
    ++now_;
    for (const ir::ValueId yielded : region.yields) use(yielded);
  }
  if (op.kind == OpKind::If) return;
  close_loop();
  if (op.kind == OpKind::While) {
    // The condition shares its arguments with the body, so it must leave them whole.
    for (const ir::ValueId argument : op.regions[0].arguments) use(argument);
  } else if (op.kind != OpKind::For) {
    for (const ir::ValueId operand : op.operands) use(operand);
  }
}

void Lifetimes::define(ir::ValueId value) { values_[index_of(value)] = {now_, now_, {}}; }

void Lifetimes::use(ir::ValueId value) {
  for (std::optional<ir::ValueId> used = value; used; used = viewed_by(*used)) {
    ValueLife& life = values_[index_of(*used)];
    life.last_use = now_;
    const auto outermost = std::find_if(loops_.begin(), loops_.end(), [&](const OpenLoop& loop) {
      return loop.start > life.defined;
    });
    if (outermost != loops_.end()) outermost->held.push_back(*used);
  }
}

void Lifetimes::close_loop() {
  ++now_;
  for (const ir::ValueId value : loops_.back().held) values_[index_of(value)].last_use = now_;
  loops_.pop_back();
}

}  // namespace kp::vm
