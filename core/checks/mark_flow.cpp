// How marks pass through each op. The rules that drop a mark are what keeps false alarms away.

#include <algorithm>

#include "checks/marks.h"
#include "support/element_op_kinds.h"
#include "vm/folding.h"
#include "vm/strided.h"

namespace kp::checks {
namespace {

using ir::OpKind;

constexpr bool is_unfilled(Mark mark) { return kind_of(mark) == Suspicion::Unfilled; }

bool ignores_zero(BinaryOp op) {
  return op == BinaryOp::Add || op == BinaryOp::Or || op == BinaryOp::Xor;
}
/// What a hash does with a product that is meant to wrap.
bool scrambles(BinaryOp op) {
  return op == BinaryOp::Rem || op == BinaryOp::And || op == BinaryOp::Xor || op == BinaryOp::Shr;
}

template <typename Condition>
void drop_where(LaneBytes& lanes, const Condition& holds) {
  Mark* __restrict marks = lanes.data();
  const size_t count = lanes.size();
  for (size_t lane = 0; lane < count; ++lane)
    marks[lane] = holds(marks[lane], lane) ? 0 : marks[lane];
}

void merge(LaneBytes& lanes, const LaneBytes& others) {
  std::ranges::transform(lanes, others, lanes.begin(),
                         [](Mark a, Mark b) { return std::max(a, b); });
}

/// A tile as `[outer, length, inner]` around one axis.
struct AroundAxis {
  AroundAxis(const ir::Shape& shape, int axis) : length(shape[axis]) {
    for (int other = 0; other < shape.rank(); ++other) {
      if (other != axis) (other < axis ? outer : inner) *= shape[other];
    }
  }

  /// Calls `visit(lane, lane without the axis)`, along the axis in order or backwards.
  template <typename Visit>
  void for_each(const Visit& visit, bool backwards = false) const {
    for (size_t block = 0; block < outer; ++block) {
      for (size_t step = 0; step < length; ++step) {
        const size_t row = block * length + (backwards ? length - 1 - step : step);
        for (size_t i = 0; i < inner; ++i) visit(row * inner + i, block * inner + i);
      }
    }
  }

  size_t outer = 1;
  size_t length;
  size_t inner = 1;
};

class Flow {
 public:
  Flow(const KernelFacts& facts, const OpValues& values, MarkedValues& marked)
      : facts_(facts), values_(values), op_(values.op()), marked_(marked) {}

  Mark run() && {
    const auto has_marks = [&](ir::ValueId value) { return marked_[value] != nullptr; };
    if (op_.kind == OpKind::Split && has_marks(op_.operands[0])) {
      for (const size_t half : {0, 1})
        marked_.set(op_.results[half], marks_unless_clean(split(half)));
      return 0;
    }
    const Marks marks = std::ranges::any_of(op_.operands, has_marks) ? result_marks() : nullptr;
    for (const ir::ValueId result : op_.results) marked_.set(result, marks);
    return harmless_;
  }

 private:
  size_t result_count() const { return values_.result_type().shape.element_count(); }

  LaneBytes operand(size_t index) const {
    const Marks& marks = marked_[op_.operands[index]];
    return marks ? *marks : LaneBytes(values_.operand_type(index).shape.element_count());
  }

  /// Of all operands from `first` on, which have one shape.
  LaneBytes merged(size_t first = 0) const {
    LaneBytes lanes = operand(first);
    for (size_t index = first + 1; index < op_.operands.size(); ++index) {
      if (const Marks& marks = marked_[op_.operands[index]]) merge(lanes, *marks);
    }
    return lanes;
  }

  Marks result_marks() {
    switch (op_.kind) {
      case OpKind::Unary:
      case OpKind::Bitcast:
      case OpKind::ExpandDims:
      case OpKind::Reshape: return marked_[op_.operands[0]];
      case OpKind::Splat:
      case OpKind::Broadcast:
      case OpKind::Transpose: return marks_unless_clean(rearranged());
      case OpKind::Convert:
      case OpKind::Compare: return marks_unless_clean(converted());
      case OpKind::Binary: return marks_unless_clean(binary(op_.get<ir::BinaryAttr>().op));
      case OpKind::Fma: return marks_unless_clean(multiply_add());
      case OpKind::Select: return marks_unless_clean(select());
      case OpKind::Join:
      case OpKind::Concat: return marks_unless_clean(joined());
      case OpKind::Gather: return marks_unless_clean(gather());
      case OpKind::Histogram: return marks_unless_clean(histogram());
      case OpKind::Reduce: return marks_unless_clean(reduce());
      case OpKind::Scan: return marks_unless_clean(scan());
      case OpKind::Dot: return marks_unless_clean(dot());
      default: return marks_unless_clean(merged());
    }
  }

  LaneBytes rearranged() const {
    const vm::Strides source = vm::dense_strides(values_.operand_type(0).shape, 1);
    vm::View view{reinterpret_cast<const std::byte*>(marked_[op_.operands[0]]->data()), source};
    const ir::Shape& shape = values_.result_type().shape;
    if (op_.kind == OpKind::Transpose) {
      const std::vector<int>& order = op_.get<ir::TransposeAttr>().order;
      for (int axis = 0; axis < shape.rank(); ++axis) view.strides[axis] = source[order[axis]];
    }
    LaneBytes lanes(result_count());
    vm::copy_strided(reinterpret_cast<std::byte*>(lanes.data()), vm::dense_strides(shape, 1), view,
                     shape, 1);
    return lanes;
  }

  LaneBytes split(size_t half) const {
    const LaneBytes pairs = operand(0);
    LaneBytes lanes(result_count());
    for (size_t lane = 0; lane < lanes.size(); ++lane) lanes[lane] = pairs[2 * lane + half];
    return lanes;
  }

  LaneBytes joined() const {
    LaneBytes lanes(result_count());
    for (const size_t half : {0, 1}) {
      const LaneBytes part = operand(half);
      for (size_t lane = 0; lane < part.size(); ++lane) {
        lanes[op_.kind == OpKind::Join ? 2 * lane + half : half * part.size() + lane] = part[lane];
      }
    }
    return lanes;
  }

  /// Only floats are non-finite, and only integers make addresses.
  LaneBytes converted() const {
    LaneBytes lanes = merged();
    const ScalarType type = values_.result_type().element.scalar;
    drop_where(lanes, [&](Mark mark, size_t) {
      if (kind_of(mark) == Suspicion::NonFinite) return !is_float(type);
      return kind_of(mark) == Suspicion::Overflow && (is_float(type) || type == ScalarType::Bool);
    });
    return lanes;
  }

  /// Whether all lanes along some axis are given the same value, as of a mean or a bias.
  bool is_spread(size_t index) const {
    const ir::Op* source = facts_.definition(op_.operands[index]);
    return source != nullptr &&
           (source->kind == OpKind::Splat || source->kind == OpKind::Broadcast ||
            source->kind == OpKind::Constant);
  }

  LaneBytes binary(BinaryOp op) const {
    LaneBytes lanes(result_count());
    for (const size_t side : {0, 1}) {
      if (marked_[op_.operands[side]]) merge(lanes, passed_on(op, side));
    }
    return lanes;
  }

  /// The marks of one side of a binary op, but for lanes that did not shape the result.
  LaneBytes passed_on(BinaryOp op, size_t side) const {
    LaneBytes lanes = operand(side);
    const LaneBytes others = operand(1 - side);
    const ScalarType type = values_.result_type().element.scalar;
    if (scrambles(op)) {
      drop_where(lanes, [](Mark mark, size_t) { return kind_of(mark) == Suspicion::Overflow; });
    }
    if (op == BinaryOp::Mul || op == BinaryOp::And ||
        (op == BinaryOp::Or && type == ScalarType::Bool)) {
      const LaneBytes is_zero = zero_lanes(values_.operand(1 - side));
      const bool zero_decides = op != BinaryOp::Or;
      drop_where(lanes, [&](Mark mark, size_t lane) {
        // Junk may be a NaN, which no zero cancels.
        const bool can_cancel = is_unfilled(mark) || is_integer(type);
        return can_cancel && others[lane] == 0 && (is_zero[lane] != 0) == zero_decides;
      });
    } else if ((ignores_zero(op) || (op == BinaryOp::Sub && side == 1)) && !is_spread(1 - side)) {
      const LaneBytes is_zero = zero_lanes(values_.operand(side));
      drop_where(lanes, [&](Mark mark, size_t lane) {
        return is_unfilled(mark) & is_zero[lane] & (others[lane] == 0);
      });
    } else if (is_extreme(op)) {
      const LaneBytes other_wins = equal_lanes(values_.operand(1 - side), values_.result());
      drop_where(lanes,
                 [&](Mark mark, size_t lane) { return is_unfilled(mark) & other_wins[lane]; });
    }
    return lanes;
  }

  LaneBytes multiply_add() const {
    LaneBytes lanes = operand(0);
    merge(lanes, operand(1));
    const LaneBytes is_zero[] = {zero_lanes(values_.operand(0)), zero_lanes(values_.operand(1))};
    const bool is_sum = !is_spread(2);
    drop_where(lanes, [&](Mark mark, size_t lane) {
      return is_sum & is_unfilled(mark) & (is_zero[0][lane] | is_zero[1][lane]);
    });
    merge(lanes, operand(2));
    return lanes;
  }

  LaneBytes select() const {
    const Elements condition = values_.operand(0);
    const LaneBytes marks[] = {operand(0), operand(1), operand(2)};
    const size_t step = condition.count > 1 ? 1 : 0;
    LaneBytes lanes(result_count());
    for (size_t lane = 0; lane < lanes.size(); ++lane) {
      const bool holds = condition.data[lane * step] != std::byte{0};
      lanes[lane] = std::max(marks[0][lane * step], holds ? marks[1][lane] : marks[2][lane]);
    }
    return lanes;
  }

  LaneBytes gather() const {
    const int axis = op_.get<ir::AxisAttr>().axis;
    const AroundAxis from(values_.operand_type(0).shape, axis);
    const LaneBytes source = operand(0);
    const Elements indices = values_.operand(1);
    LaneBytes lanes = operand(1);
    AroundAxis(values_.result_type().shape, axis).for_each([&](size_t lane, size_t row) {
      const size_t along = row / from.inner * from.length + bits_at(indices, lane);
      lanes[lane] = std::max(lanes[lane], source[along * from.inner + row % from.inner]);
    });
    return lanes;
  }

  LaneBytes histogram() const {
    LaneBytes lanes = merged();
    if (op_.operands.size() > 1) {
      const LaneBytes is_off = zero_lanes(values_.operand(1));
      drop_where(lanes, [&](Mark, size_t lane) { return is_off[lane]; });
    }
    return LaneBytes(result_count(), std::ranges::max(lanes));
  }

  template <typename Condition>
  void drop_harmless(LaneBytes& lanes, const Condition& is_harmless) {
    Mark dropped = 0;
    drop_where(lanes, [&](Mark mark, size_t lane) {
      const bool drops = is_unfilled(mark) && is_harmless(lane);
      dropped = std::max<Mark>(dropped, drops ? mark : 0);
      return drops;
    });
    harmless_ = std::max(harmless_, dropped);
  }

  /// The operands' marks, without those of zeros that are being summed.
  LaneBytes summands() {
    LaneBytes lanes = merged();
    if (const std::optional<BinaryOp> op = vm::single_operation(op_.regions[0]);
        op && ignores_zero(*op)) {
      const LaneBytes is_zero = zero_lanes(values_.operand(0));
      drop_harmless(lanes, [&](size_t lane) { return is_zero[lane]; });
    }
    return lanes;
  }

  LaneBytes reduce() {
    const AroundAxis axis(values_.operand_type(0).shape, op_.get<ir::AxisAttr>().axis);
    const LaneBytes terms = summands();
    LaneBytes lanes(result_count());
    axis.for_each([&](size_t lane, size_t row) { lanes[row] = std::max(lanes[row], terms[lane]); });
    const std::optional<BinaryOp> op = vm::single_operation(op_.regions[0]);
    if (op ? !is_extreme(*op) : op_.operands.size() != 2) return lanes;

    // A maximum, alone or with its index, is sound if an unmarked lane has its value.
    const Elements candidates = values_.operand(0);
    const Elements winners = values_.result();
    LaneBytes is_sound(lanes.size());
    axis.for_each([&](size_t lane, size_t row) {
      if (is_sound[row] != 0 || terms[lane] != 0) return;
      is_sound[row] = bits_at(candidates, lane) == bits_at(winners, row) ? 1 : 0;
    });
    drop_harmless(lanes, [&](size_t row) { return is_sound[row]; });
    return lanes;
  }

  LaneBytes scan() {
    const auto& attribute = op_.get<ir::ScanAttr>();
    const AroundAxis axis(values_.operand_type(0).shape, attribute.axis);
    LaneBytes lanes = summands();
    LaneBytes so_far(axis.outer * axis.inner);
    axis.for_each(
        [&](size_t lane, size_t row) {
          lanes[lane] = so_far[row] = std::max(so_far[row], lanes[lane]);
        },
        attribute.reverse);
    return lanes;
  }

  /// For each row of `a` or column of `b`, its worst mark that meets something other than zeros.
  LaneBytes dot_side(size_t side) {
    const ir::Shape& shape = values_.operand_type(side).shape;
    const int rank = shape.rank();
    const AroundAxis along_k(shape, rank - 1 - static_cast<int>(side));
    LaneBytes worst(along_k.outer * along_k.inner);
    if (!marked_[op_.operands[side]]) return worst;

    LaneBytes lanes = operand(side);
    const LaneBytes is_zero = zero_lanes(values_.operand(side));
    drop_harmless(lanes, [&](size_t lane) { return is_zero[lane]; });
    if (std::ranges::max(lanes) == 0) return worst;

    const AroundAxis other_along_k(values_.operand_type(1 - side).shape,
                                   rank - 2 + static_cast<int>(side));
    const LaneBytes other_is_zero = zero_lanes(values_.operand(1 - side));
    LaneBytes meets_only_zeros(along_k.length, 1);
    other_along_k.for_each([&](size_t lane, size_t) {
      meets_only_zeros[lane / other_along_k.inner % along_k.length] &= other_is_zero[lane];
    });
    drop_harmless(lanes, [&](size_t lane) {
      return meets_only_zeros[lane / along_k.inner % along_k.length];
    });
    along_k.for_each(
        [&](size_t lane, size_t row) { worst[row] = std::max(worst[row], lanes[lane]); });
    return worst;
  }

  LaneBytes dot() {
    const LaneBytes rows = dot_side(0);
    const LaneBytes columns = dot_side(1);
    const ir::Shape& shape = values_.result_type().shape;
    const size_t height = shape[shape.rank() - 2];
    const size_t width = shape[shape.rank() - 1];
    LaneBytes lanes = operand(2);
    for (size_t row = 0; row < rows.size(); ++row) {
      const Mark* of_batch = &columns[row / height * width];
      Mark* out = &lanes[row * width];
      for (size_t i = 0; i < width; ++i) out[i] = std::max({out[i], rows[row], of_batch[i]});
    }
    return lanes;
  }

  const KernelFacts& facts_;
  const OpValues& values_;
  const ir::Op& op_;
  MarkedValues& marked_;
  Mark harmless_ = 0;
};

}  // namespace

Mark propagate_marks(const KernelFacts& facts, const OpValues& values, MarkedValues& marked) {
  return Flow(facts, values, marked).run();
}

}  // namespace kp::checks
