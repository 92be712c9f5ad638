#include "checks/axis_facts.h"

#include <algorithm>

#include "ir/queries.h"
#include "vm/element_loops.h"

namespace kp::checks {
namespace {

using ir::OpKind;
using ir::ValueId;
using std::max;
using std::min;

constexpr int64_t kAny = 1 << 30;

int64_t power_of_two_in(Bits number) {
  return static_cast<int64_t>((number | kAny) & -(number | kAny));
}

/// The divisibility of shorter groups, of elements that are `unit` apart.
int64_t divisibility_by(const AxisFacts& facts, int64_t length, int64_t unit = 1) {
  return length < facts.contiguity ? min(facts.divisibility, length * unit) : facts.divisibility;
}

/// What holds of both.
AxisFacts either(const AxisFacts& a, const AxisFacts& b, int64_t unit, int64_t longest = kAny) {
  const int64_t length = min({a.contiguity, b.contiguity, longest});
  return {length, min(divisibility_by(a, length, unit), divisibility_by(b, length, unit)),
          min({a.constancy, b.constancy, longest})};
}

/// `b` counts in steps of `unit`.
AxisFacts sum(const AxisFacts& a, const AxisFacts& b, int64_t unit, bool subtracts) {
  const int64_t length =
      max(min(a.contiguity, b.constancy), subtracts ? 1 : min(a.constancy, b.contiguity));
  return {length, min(divisibility_by(a, length, unit), divisibility_by(b, length) * unit),
          min(a.constancy, b.constancy)};
}

/// How many lanes that count up stay between two multiples of `bound`.
int64_t run_within(const AxisFacts& counting, const AxisFacts& bound) {
  return min(
      {counting.contiguity, counting.divisibility, bound.constancy, divisibility_by(bound, 1)});
}

class Analysis {
 public:
  explicit Analysis(const KernelFacts& facts)
      : facts_(facts), kernel_(facts.kernel()), values_(kernel_.values.size()), known_(kernel_) {}

  std::vector<TileFacts> run() && {
    for (const ValueId parameter : kernel_.body.arguments) learn(parameter, {});
    // Facts only weaken, as the values that loops carry come round.
    do {
      has_changed_ = false;
      for (const ir::Op* op : facts_.ops()) visit(*op);
    } while (has_changed_);
    return std::move(values_);
  }

 private:
  const TileFacts& of(ValueId value) const { return values_[index_of(value)]; }

  int64_t unit_of(ValueId value) const {
    const ir::ElementType element = kernel_.type(value).element;
    return element.is_pointer() ? static_cast<int64_t>(vm::pointee_size(element)) : 1;
  }

  /// The value is sometimes as `tile` says.
  void learn(ValueId value, TileFacts tile) {
    const ir::ValueInfo& info = kernel_.values[index_of(value)];
    const bool is_new = known_.insert(value);
    for (size_t axis = 0; axis < tile.size(); ++axis) {
      const auto believe = [&](const std::vector<int32_t>& hint, int64_t& fact) {
        if (axis < hint.size()) fact = power_of_two_in(hint[axis]);
      };
      believe(info.contiguity, tile[axis].contiguity);
      believe(info.divisibility, tile[axis].divisibility);
      believe(info.constancy, tile[axis].constancy);
      if (!is_new) tile[axis] = either(tile[axis], of(value)[axis], unit_of(value));
    }
    has_changed_ |= std::exchange(values_[index_of(value)], tile) != tile || is_new;
  }

  void visit(const ir::Op& op) {
    if (op.kind == OpKind::For) {
      const int64_t shared =
          min(of(op.operands[0])[0].divisibility, of(op.operands[2])[0].divisibility);
      learn(op.regions[0].arguments[0], {{{1, shared, 1}}});
    }
    if (effect_of(op.kind) == ir::Effect::Control) {
      return ir::for_each_handover(op, [&](ValueId from, ValueId to) {
        if (known_.contains(from)) learn(to, of(from));
      });
    }
    const auto is_known = [&](ValueId value) { return known_.contains(value); };
    if (!std::ranges::all_of(op.operands, is_known)) return;
    for (const ValueId result : op.results) {
      const ir::Shape& shape = kernel_.type(result).shape;
      TileFacts tile;
      for (int axis = 0; axis < max(shape.rank(), 1); ++axis) {
        tile[axis] = along(op, axis, shape.rank() == 0 ? 1 : shape[axis]);
      }
      learn(result, tile);
    }
  }

  AxisFacts along(const ir::Op& op, int axis, int64_t length) const {
    const auto in = [&](size_t operand) { return of(op.operands[operand])[axis]; };
    switch (op.kind) {
      case OpKind::Constant: return {1, power_of_two_in(op.get<ir::ConstantAttr>().bits), length};
      case OpKind::Range: return {length, power_of_two_in(op.get<ir::RangeAttr>().start), 1};
      case OpKind::Splat: return {1, of(op.operands[0])[0].divisibility, length};
      case OpKind::Broadcast: {
        const bool is_stretched = kernel_.type(op.operands[0]).shape[axis] < length;
        return is_stretched ? AxisFacts{1, in(0).divisibility, length} : in(0);
      }
      case OpKind::ExpandDims: return expanded(op, axis);
      case OpKind::Transpose: return of(op.operands[0])[op.get<ir::TransposeAttr>().order[axis]];
      case OpKind::Convert:
      case OpKind::Bitcast:
        return unit_of(op.operands[0]) == unit_of(op.results[0])
                   ? in(0)
                   : AxisFacts{1, divisibility_by(in(0), 1), in(0).constancy};
      case OpKind::AddPointer: return sum(in(0), in(1), unit_of(op.results[0]), false);
      case OpKind::Binary: return binary(op, in(0), in(1));
      case OpKind::Compare: return compared(op.get<ir::CompareAttr>().op, in(0), in(1));
      case OpKind::Select: return either(in(1), in(2), unit_of(op.results[0]), in(0).constancy);
      default: return {};
    }
  }

  AxisFacts expanded(const ir::Op& op, int axis) const {
    const ValueId source = op.operands[0];
    const int added = op.get<ir::AxisAttr>().axis;
    if (axis != added) return of(source)[axis > added ? axis - 1 : axis];
    int64_t of_every_lane = 1;
    for (const AxisFacts& other : of(source)) {
      of_every_lane = max(of_every_lane, divisibility_by(other, 1, unit_of(source)));
    }
    return {1, of_every_lane, 1};
  }

  bool is_one(ValueId value) const {
    const ir::Op* op = facts_.definition(value);
    if (op != nullptr && op->kind == OpKind::Splat) return is_one(op->operands[0]);
    return op != nullptr && op->kind == OpKind::Constant && op->get<ir::ConstantAttr>().bits == 1;
  }

  AxisFacts binary(const ir::Op& op, const AxisFacts& a, const AxisFacts& b) const {
    const int64_t constancy = min(a.constancy, b.constancy);
    switch (op.get<ir::BinaryAttr>().op) {
      case BinaryOp::Add: return sum(a, b, 1, false);
      case BinaryOp::Sub: return sum(a, b, 1, true);
      case BinaryOp::Mul:
        if (is_one(op.operands[0])) return b;
        if (is_one(op.operands[1])) return a;
        return {1, min(kAny, divisibility_by(a, 1) * divisibility_by(b, 1)), constancy};
      case BinaryOp::Div: return {1, 1, max(constancy, run_within(a, b))};
      case BinaryOp::Rem: {
        const int64_t length = run_within(a, b);
        return {length, min(divisibility_by(a, length), divisibility_by(b, 1)), constancy};
      }
      default: return {1, 1, constancy};
    }
  }

  static AxisFacts compared(CompareOp op, const AxisFacts& a, const AxisFacts& b) {
    int64_t constancy = min(a.constancy, b.constancy);
    if (op == CompareOp::Lt || op == CompareOp::Ge) constancy = max(constancy, run_within(a, b));
    if (op == CompareOp::Gt || op == CompareOp::Le) constancy = max(constancy, run_within(b, a));
    return {1, 1, constancy};
  }

  const KernelFacts& facts_;
  const ir::Kernel& kernel_;
  std::vector<TileFacts> values_;
  ValueSet known_;
  bool has_changed_ = false;
};

}  // namespace

std::vector<TileFacts> find_axis_facts(const KernelFacts& facts) { return Analysis(facts).run(); }

}  // namespace kp::checks
