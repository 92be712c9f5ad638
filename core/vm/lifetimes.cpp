#include "vm/lifetimes.h"

#include <algorithm>

#include "ir/queries.h"

namespace kp::vm {

using ir::OpKind;

namespace {

/// An observer also sees a fault, which must come in its place.
bool is_watched(const ir::Op& op, const LoweringOptions& options) {
  if (options.observer == nullptr) return false;
  const Observer::Interest interest = options.observer->interest_in(op);
  return interest.before || interest.after || may_fault(op);
}

}  // namespace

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

std::vector<const ir::Op*> common_ops(const ir::Kernel& kernel, const LoweringOptions& options) {
  std::vector<const ir::Op*> common;
  std::vector<bool> varies(kernel.values.size());
  bool may_load = options.is_group;
  for (const ir::Op& op : kernel.body.ops) {
    may_load = may_load && !synchronises(op) && effect_of(op.kind) != ir::Effect::Control;
    const bool may_move = op.kind == OpKind::Load
                              ? may_load
                              : effect_of(op.kind) == ir::Effect::Pure && op.regions.empty() &&
                                    op.kind != OpKind::ProgramId && !is_watched(op, options);
    if (may_move && std::ranges::none_of(op.operands, [&](ir::ValueId operand) {
          return varies[index_of(operand)];
        })) {
      common.push_back(&op);
    } else {
      for (const ir::ValueId result : op.results) varies[index_of(result)] = true;
    }
  }
  return common;
}

Lifetimes::Lifetimes(const ir::Kernel& kernel, std::vector<const ir::Op*> prologue)
    : kernel_(kernel), prologue_(std::move(prologue)), values_(kernel.values.size()) {
  for (const ir::Op& op : kernel.body.ops) {
    if (!std::ranges::binary_search(prologue_, &op)) body_.push_back(&op);
  }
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
