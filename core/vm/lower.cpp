#include <utility>

#include "ir/queries.h"
#include "vm/buffer_plan.h"
#include "vm/bytecode.h"
#include "vm/chains.h"
#include "vm/element_loops.h"
#include "vm/lanes.h"
#include "vm/lifetimes.h"
#include "vm/steps.h"

namespace kp::vm {
namespace {

using ir::OpKind;
using ir::ValueId;
using Operands = std::vector<Operand>;
using control::Listening;

// `Bytecode::cost` counts simple operations on one element.
constexpr double kInstructionCost = 80;
constexpr double kAssumedRounds = 64;

Listening listening_in(const ir::Op& op) {
  Listening strongest = Listening::Never;
  if (op.kind == OpKind::Load) strongest = Listening::ByLoad;
  if (synchronises(op) && op.kind != OpKind::Store) strongest = Listening::ByAtomic;
  for (const ir::Region& region : op.regions) {
    for (const ir::Op& inner : region.ops) strongest = std::max(strongest, listening_in(inner));
  }
  return strongest;
}

double cost_of(const Instruction& instruction) {
  const OpKind kind = instruction.op->kind;
  if (instruction.in.empty()) return kInstructionCost;
  const Operand& first = instruction.in[0];
  if (kind == OpKind::Dot) {
    return instruction.out[0].count / 4.0 * first.shape[first.rank() - 1];
  }
  const bool is_mostly_symbolic = effect_of(kind) == ir::Effect::Pure && is_integer(first.type);
  return kInstructionCost + first.count * (is_mostly_symbolic ? 0.25 : 2);
}

class Lowering {
 public:
  Lowering(const ir::Kernel& kernel, const LoweringOptions& options)
      : kernel_(kernel),
        observer_(options.observer),
        is_group_(options.is_group),
        lifetimes_(kernel, common_ops(kernel, options)),
        has_tile_atomics_(has_tile_atomics(kernel, kernel.body)),
        places_(kernel.values.size()) {
    code_.is_ordered = observer_ != nullptr;
  }

  Bytecode run() && {
    for (const ValueId parameter : kernel_.body.arguments) {
      place(parameter, {new_register(), {}});
      code_.parameters.push_back(operand(parameter));
    }
    for (const ir::Op* op : lifetimes_.prologue()) lower(*op);
    emit(nullptr, control::stop);
    code_.body_start = code_.instructions.size();
    code_.cost = 0;
    for (const ir::Op* op : lifetimes_.body()) lower(*op);
    if (observer_ != nullptr) tell(Moment::End, nullptr);
    emit(nullptr, control::stop);
    code_.buffer_bytes = buffers_.total_bytes();
    mark_chains(code_);
    return std::move(code_);
  }

 private:
  struct Place {
    uint32_t reg = 0;
    std::optional<size_t> buffer;
  };

  uint32_t new_register() { return static_cast<uint32_t>(code_.register_count++); }
  void place(ValueId value, Place where) { places_[index_of(value)] = where; }
  const Place& place_of(ValueId value) const { return places_[index_of(value)]; }

  Operand operand(ValueId value) const { return operand(value, place_of(value)); }
  Operand operand(ValueId value, const Place& where) const {
    const ir::Type& type = kernel_.type(value);
    const ScalarType storage = type.element.storage();
    return {where.reg,
            storage,
            static_cast<uint8_t>(byte_size(storage)),
            static_cast<int32_t>(type.shape.element_count()),
            where.buffer.value_or(0),
            type.shape};
  }

  Operands operands(std::span<const ValueId> values, Operands first = {}) const {
    for (const ValueId value : values) first.push_back(operand(value));
    return first;
  }

  size_t emit(const ir::Op* op, Step step, Operands in = {}, Operands out = {}) {
    code_.instructions.push_back(
        {.step = step, .in = std::move(in), .out = std::move(out), .op = op});
    return code_.instructions.size() - 1;
  }

  void aim(size_t jump, size_t target) {
    code_.instructions[jump].immediate = static_cast<int64_t>(target) - static_cast<int64_t>(jump);
  }
  void aim_here(size_t jump) { aim(jump, code_.instructions.size()); }

  /// An operand that dies at `op` and whose buffer the result can overwrite as it goes.
  std::optional<size_t> buffer_to_take_over(const ir::Op& op) const {
    if (!is_elementwise(op.kind) && op.kind != OpKind::Dot) return std::nullopt;
    if (interest_in(op).after) return std::nullopt;
    const Operand result = operand(op.results[0]);
    for (size_t i = op.kind == OpKind::Dot ? 2 : 0; i < op.operands.size(); ++i) {
      const ValueId value = op.operands[i];
      if (result.rank() > 0 && place_of(value).buffer && !lifetimes_.viewed_by(value) &&
          lifetimes_.last_use(value) == lifetimes_.start(op) &&
          operand(value).size == result.size) {
        return place_of(value).buffer;
      }
    }
    return std::nullopt;
  }

  void place_results(const ir::Op& op) {
    const bool has_no_data = (op.operands.empty() && op.regions.empty()) ||
                             op.kind == OpKind::ExpandDims || op.kind == OpKind::Transpose;
    for (const ValueId result : op.results) {
      // A scalar passes through its buffer on the way to its register.
      const Lifetimes::Time until =
          kernel_.type(result).is_scalar() ? lifetimes_.end(op) : lifetimes_.last_use(result);
      std::optional<size_t> buffer = buffer_to_take_over(op);
      if (buffer) {
        buffers_.prolong(*buffer, until);
      } else if (!has_no_data) {
        buffer = buffers_.reserve(operand(result).bytes(), lifetimes_.start(op), until);
      }
      place(result, {new_register(), buffer});
    }
  }

  void lower(const ir::Region& region) {
    for (const ir::Op& op : region.ops) lower(op);
  }

  /// The step that fuses `op` with the last instruction, if it is a store and the only user of that
  /// one's tile; or null.
  Step fusing_step(const ir::Op& op) const {
    if (op.kind != OpKind::Store) return nullptr;
    const Instruction& last = code_.instructions.back();
    const ValueId value = op.operands[1];
    const bool makes_value = last.op != nullptr && last.observer == nullptr &&
                             std::ranges::count(last.op->results, value) != 0;
    if (!makes_value || kernel_.type(value).is_scalar() ||
        lifetimes_.last_use(value) != lifetimes_.start(op)) {
      return nullptr;
    }
    if (last.op->kind == OpKind::Load) return is_group_ ? try_loading_into_memory : nullptr;
    return last.is_mapped() ? try_mapping_into_memory : nullptr;
  }

  void lower(const ir::Op& op) {
    const Observer::Interest interest = interest_in(op);
    const bool may_fuse = !interest.after && (!interest.before || interest.only_addresses);
    const Step fusing = may_fuse ? fusing_step(op) : nullptr;
    if (interest.before) tell(Moment::Before, &op, operands(op.operands));
    if (fusing != nullptr) {
      emit(&op, fusing);
      const auto end = code_.instructions.end();
      const auto producer = end - (interest.before ? 3 : 2);
      std::rotate(producer, producer + 1, end);
    }
    lower_work(op);
    if (!interest.after) return;
    const bool is_control = effect_of(op.kind) == ir::Effect::Control;
    tell(Moment::After, &op, is_control ? Operands{} : operands(op.operands), operands(op.results));
  }

  /// A region of a branch or a loop.
  void lower(const ir::Op& op, size_t number) {
    const ir::Region& region = op.regions[number];
    const auto tell_of = [&](Moment moment, std::span<const ValueId> values) {
      if (!interest_in(op).regions) return;
      tell(moment, &op, operands(values));
      code_.instructions.back().immediate = static_cast<int64_t>(number);
    };
    tell_of(Moment::Enter, region.arguments);
    lower(region);
    tell_of(Moment::Leave, region.yields);
  }

  Observer::Interest interest_in(const ir::Op& op) const {
    return observer_ != nullptr ? observer_->interest_in(op) : Observer::Interest();
  }

  void tell(Moment moment, const ir::Op* op, Operands in = {}, Operands out = {}) {
    emit(op, observer_step(moment), std::move(in), std::move(out));
    code_.instructions.back().observer = observer_;
  }

  void lower_work(const ir::Op& op) {
    if (op.kind == OpKind::Barrier || op.kind == OpKind::Promise || op.kind == OpKind::Probe)
      return;
    const bool keeps_axes =
        op.kind == OpKind::Splat || op.kind == OpKind::Broadcast || op.kind == OpKind::Bitcast;
    if (keeps_axes && is_view(kernel_, op)) {
      return place(op.results[0], {place_of(op.operands[0]).reg, {}});
    }
    place_results(op);
    if (op.kind == OpKind::If) return lower_if(op);
    if (op.kind == OpKind::For) return lower_for(op);
    if (op.kind == OpKind::While) return lower_while(op);

    const size_t index = emit(&op, nullptr, operands(op.operands), operands(op.results));
    code_.cost += rounds_ * cost_of(code_.instructions[index]);
    if (op.regions.empty()) {
      prepare(code_.instructions[index]);
    } else {
      lower_with_scalar_region(op, index);
    }
  }

  void prepare(Instruction& instruction) {
    const ir::Op& op = *instruction.op;
    if (is_elementwise(op.kind)) return prepare_elementwise(instruction, kernel_);
    switch (op.kind) {
      case OpKind::Dot: return prepare_dot(instruction);
      case OpKind::Load:
        return prepare_load(instruction, !lifetimes_.outlives_a_write(op.results[0]));
      case OpKind::Store: return prepare_store(instruction);
      case OpKind::AtomicUpdate:
      case OpKind::AtomicCompareSwap: return prepare_atomic(instruction, has_tile_atomics_);
      case OpKind::Print: code_.is_ordered = true; [[fallthrough]];
      case OpKind::Assert: return prepare_debug(instruction);
      default: return prepare_shape(instruction);
    }
  }

  void lower_with_scalar_region(const ir::Op& op, size_t index) {
    const auto instruction = [&]() -> Instruction& { return code_.instructions[index]; };
    if (op.kind != OpKind::Map && prepare_simple_fold(instruction())) return;
    const ir::Region& region = op.regions[0];
    if (auto lanes = LaneProgram::compile(kernel_, region)) {
      instruction().in = operands(lanes->captured(), instruction().in);
      instruction().lanes = std::move(lanes);
      return prepare_across_lanes(instruction());
    }
    for (const ValueId argument : region.arguments) place(argument, {new_register(), {}});
    const bool could_suspend = std::exchange(can_suspend_, false);
    lower(region);
    can_suspend_ = could_suspend;
    emit(&op, control::stop);
    aim_here(index);
    instruction().in = operands(region.yields, instruction().in);
    instruction().out = operands(region.arguments, instruction().out);
    prepare_element_by_element(instruction());
  }

  void move(const ir::Op& op, const Operand& to, const Operand& from) {
    if (to.reg != from.reg) emit(&op, control::move, {from}, {to});
  }

  void move_to_results(const ir::Op& op, std::span<const ValueId> values) {
    for (size_t i = 0; i < values.size(); ++i) move(op, operand(op.results[i]), operand(values[i]));
  }

  void lower_if(const ir::Op& op) {
    const size_t skip_then = emit(&op, control::jump_unless, operands(op.operands));
    lower(op, 0);
    move_to_results(op, op.regions[0].yields);
    const size_t skip_else = emit(&op, control::jump);
    aim_here(skip_then);
    lower(op, 1);
    move_to_results(op, op.regions[1].yields);
    aim_here(skip_else);
  }

  /// A loop's values live in the places of its results from start to end.
  void enter_loop(const ir::Op& op) {
    const size_t count = op.results.size();
    move_to_results(op, std::span(op.operands).last(count));
    for (const ir::Region& region : op.regions) {
      const auto carried = std::span(region.arguments).last(count);
      for (size_t i = 0; i < count; ++i) place(carried[i], place_of(op.results[i]));
    }
  }

  /// Whether writing to `target` can change `value`.
  bool depends_on(ValueId value, const Place& target) const {
    for (std::optional<ValueId> held = value; held; held = lifetimes_.viewed_by(*held)) {
      const Place& where = place_of(*held);
      if (where.reg == target.reg || (where.buffer && where.buffer == target.buffer)) return true;
    }
    return false;
  }

  /// The yields replace the loop's values all at once, so one that an earlier move would destroy
  /// is first set aside.
  void lower_loop_body(const ir::Op& op) {
    const ir::Region& body = op.regions.back();
    rounds_ *= kAssumedRounds;
    lower(op, op.regions.size() - 1);
    rounds_ /= kAssumedRounds;
    Operands next = operands(body.yields);
    for (size_t i = 0; i < next.size(); ++i) {
      const auto is_overwritten = [&](ValueId result) {
        return depends_on(body.yields[i], place_of(result));
      };
      if (std::none_of(op.results.begin(), op.results.begin() + i, is_overwritten)) continue;
      const Lifetimes::Time end = lifetimes_.end(op);
      const size_t buffer = buffers_.reserve(next[i].bytes(), lifetimes_.last_yield(op), end);
      const Operand aside = operand(body.yields[i], {new_register(), buffer});
      move(op, aside, std::exchange(next[i], aside));
    }
    for (size_t i = 0; i < next.size(); ++i) move(op, operand(op.results[i]), next[i]);
  }

  void lower_for(const ir::Op& op) {
    const ir::Region& body = op.regions[0];
    enter_loop(op);
    place(body.arguments[0], {new_register(), {}});
    const Operands bounds = operands(std::span(op.operands).first(3));
    const Operands counter = {operand(body.arguments[0])};
    const size_t entry = emit(&op, control::enter_for, bounds, counter);
    lower_loop_body(op);
    aim(emit(&op, control::repeat_for, bounds, counter), entry + 1);
    aim_here(entry);
  }

  void lower_while(const ir::Op& op) {
    enter_loop(op);
    aim_here(emit(&op, control::jump));  // Ends any chain, which must not run into the loop.
    const size_t top = code_.instructions.size();
    lower(op, 0);
    const size_t exit = emit(&op, control::jump_unless, operands(op.regions[0].yields));
    lower_loop_body(op);
    aim(emit(&op, control::repeat_while(can_suspend_ ? listening_in(op) : Listening::Never)), top);
    aim_here(exit);
  }

  const ir::Kernel& kernel_;
  Observer* observer_;
  bool is_group_;
  const Lifetimes lifetimes_;
  const bool has_tile_atomics_;
  BufferPlan buffers_;
  std::vector<Place> places_;
  Bytecode code_;
  double rounds_ = 1;
  /// False in a region that a step runs, since that step's state is on the stack.
  bool can_suspend_ = true;
};

}  // namespace

Bytecode lower(const ir::Kernel& kernel, const LoweringOptions& options) {
  return Lowering(kernel, options).run();
}

}  // namespace kp::vm
