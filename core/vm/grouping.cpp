#include "vm/grouping.h"

#include <algorithm>
#include <span>
#include <utility>

#include "ir/passes.h"
#include "ir/queries.h"
#include "simd/reduce.h"
#include "vm/folding.h"

namespace kp::vm {
namespace {

using ir::OpKind;
using ir::ValueId;

/// With tiles of this many elements, going from op to op costs little beside the ops themselves.
constexpr int64_t kMostGroupElements = 8192;
/// A row this long gains more from skipping its masked tail, which it does only outside a group.
constexpr int32_t kLongRow = 512;
constexpr int64_t kSmallestGroup = 4;

ir::Shape with_first_axis(int32_t size, const ir::Shape& shape) {
  ir::Shape longer{size};
  for (const int32_t length : shape) longer.push_back(length);
  return longer;
}

class Rewriter {
 public:
  Rewriter(ir::Kernel& kernel, const std::vector<bool>& differs, int32_t size)
      : kernel_(kernel), differs_(differs), size_(size) {
    for (size_t i = 0; i < differs.size(); ++i) {
      ir::Type& type = kernel.values[i].type;
      if (differs[i]) kernel.values[i] = {{type.element, with_first_axis(size, type.shape)}};
    }
  }

  /// A yield is widened if the value in its place among `results` is.
  void rewrite(ir::Region& region, std::span<const ValueId> results) {
    std::vector<ir::Op>* const outer = std::exchange(ops_, &region.ops);
    for (ir::Op& op : std::exchange(region.ops, {})) rewrite(op);
    widen_to_match(region.yields, results);
    ops_ = outer;
  }

 private:
  bool differs(ValueId value) const { return differs_[index_of(value)]; }

  ValueId add(OpKind kind, std::vector<ValueId> operands, const ir::Type& type,
              ir::Attribute attribute = {}) {
    const auto result = static_cast<ValueId>(kernel_.values.size());
    kernel_.values.push_back({type});
    ops_->push_back({kind, std::move(operands), {result}, std::move(attribute)});
    return result;
  }

  /// The value for each program of the group.
  ValueId widened(ValueId value) {
    if (differs(value)) return value;
    const ir::Type type = kernel_.type(value);
    const ir::Type wide{type.element, with_first_axis(size_, type.shape)};
    if (type.is_scalar()) return add(OpKind::Splat, {value}, wide);
    const ir::Type one{type.element, with_first_axis(1, type.shape)};
    return add(OpKind::Broadcast, {add(OpKind::ExpandDims, {value}, one, ir::AxisAttr{0})}, wide);
  }

  void widen_to_match(std::span<ValueId> values, std::span<const ValueId> results) {
    for (size_t i = 0; i < results.size(); ++i) {
      if (differs(results[i])) values[i] = widened(values[i]);
    }
  }

  void rewrite(ir::Op& op) {
    const auto any_differs = [&](const std::vector<ValueId>& values) {
      return std::ranges::any_of(values, [&](ValueId value) { return differs(value); });
    };
    if (effect_of(op.kind) == ir::Effect::Control) {
      if (op.kind == OpKind::For) {
        widen_to_match(std::span(op.operands).last(op.results.size()), op.results);
      }
      for (ir::Region& region : op.regions) rewrite(region, op.results);
    } else if (any_differs(op.operands) || any_differs(op.results)) {
      for (ValueId& operand : op.operands) operand = widened(operand);
      add_axis(op);
    }
    ops_->push_back(std::move(op));
  }

  /// Adapts an op whose operands and results have the new axis already.
  void add_axis(ir::Op& op) {
    switch (op.kind) {
      case OpKind::ProgramId: return number_programs(op);
      case OpKind::Splat: return splat_each(op);
      case OpKind::ExpandDims:
      case OpKind::Gather:
      case OpKind::Reduce: ++std::get<ir::AxisAttr>(op.attribute).axis; return;
      case OpKind::Scan: ++std::get<ir::ScanAttr>(op.attribute).axis; return;
      case OpKind::Transpose: {
        std::vector<int>& order = std::get<ir::TransposeAttr>(op.attribute).order;
        for (int& axis : order) ++axis;
        order.insert(order.begin(), 0);
        return;
      }
      default: return;
    }
  }

  void number_programs(ir::Op& op) {
    const ir::Type ids = kernel_.type(op.results[0]);
    const ValueId first = add(OpKind::ProgramId, {}, {ids.element, {}}, op.attribute);
    op.operands = {add(OpKind::Splat, {first}, ids), add(OpKind::Range, {}, ids, ir::RangeAttr{0})};
    op.kind = OpKind::Binary;
    op.attribute = ir::BinaryAttr{BinaryOp::Add};
  }

  void splat_each(ir::Op& op) {
    ir::Type column = kernel_.type(op.operands[0]);
    while (column.shape.rank() < kernel_.type(op.results[0]).shape.rank()) {
      column.shape.push_back(1);
      op.operands[0] = add(OpKind::ExpandDims, {op.operands[0]}, column, ir::AxisAttr{1});
    }
    op.kind = OpKind::Broadcast;
  }

  ir::Kernel& kernel_;
  const std::vector<bool>& differs_;
  int32_t size_;
  std::vector<ir::Op>* ops_ = nullptr;
};

}  // namespace

Grouping::Grouping(const ir::Kernel& kernel) : kernel_(kernel), differs_(kernel.values.size()) {
  // A mark goes round a loop to ops that were passed already.
  do {
    has_new_marks_ = false;
    spread_marks(kernel.body);
  } while (has_new_marks_);

  for (size_t i = 0; i < differs_.size(); ++i) {
    if (!differs_[i]) continue;
    const ir::Shape& shape = kernel.values[i].type.shape;
    if (shape.rank() == ir::kMaxRank) return;
    largest_tile_ = std::max(largest_tile_, shape.element_count());
  }
  const int64_t size = kMostGroupElements / largest_tile_;
  if (size >= kSmallestGroup && can_group(kernel.body)) largest_size_ = static_cast<int32_t>(size);
}

void Grouping::mark(ValueId value) {
  has_new_marks_ |= !differs(value);
  differs_[index_of(value)] = true;
}

void Grouping::spread_marks(const ir::Region& region) {
  for (const ir::Op& op : region.ops) {
    for (const ir::Region& inner : op.regions) spread_marks(inner);
    if (effect_of(op.kind) == ir::Effect::Control) {
      for_each_handover(op, [&](ValueId from, ValueId to) {
        if (differs(from)) mark(to);
      });
    } else if ((op.kind == OpKind::ProgramId && op.get<ir::AxisAttr>().axis == 0) ||
               std::ranges::any_of(op.operands, [&](ValueId value) { return differs(value); })) {
      for (const ValueId result : op.results) mark(result);
    }
  }
}

bool Grouping::can_group(const ir::Region& region) const {
  return std::ranges::all_of(region.ops, [&](const ir::Op& op) { return can_group(op); });
}

bool Grouping::can_group(const ir::Op& op) const {
  const auto is_alike = [&](ValueId value) { return !differs(value); };
  switch (op.kind) {
    case OpKind::If:
      return is_alike(op.operands[0]) && can_group(op.regions[0]) && can_group(op.regions[1]);
    case OpKind::For:
      return std::ranges::all_of(std::span(op.operands).first(3), is_alike) &&
             can_group(op.regions[0]);
    case OpKind::Load: {
      if (op.operands.size() == 1 || is_alike(op.results[0]) || differs(op.operands[1]))
        return true;
      const ir::Shape& shape = kernel_.type(op.results[0]).shape;
      return shape.rank() != 1 || shape[0] < kLongRow;
    }
    case OpKind::ProgramId:
    case OpKind::Splat:
    case OpKind::Broadcast:
    case OpKind::ExpandDims:
    case OpKind::Reshape:
    case OpKind::Transpose:
    case OpKind::Join:
    case OpKind::Split:
    case OpKind::Gather:
    case OpKind::Store: return true;
    case OpKind::Reduce:
    case OpKind::Scan:
      return is_alike_throughout(op.regions[0]) &&
             (is_alike(op.results[0]) || rounds_alike_in_groups(op));
    case OpKind::Map:
      return (op.get<ir::MapAttr>().pack == 1 || std::ranges::all_of(op.operands, is_alike)) &&
             is_alike_throughout(op.regions[0]);
    default: return is_elementwise(op.kind) || std::ranges::all_of(op.operands, is_alike);
  }
}

/// Some folds choose their order by how many of them run side by side.
bool Grouping::rounds_alike_in_groups(const ir::Op& fold) const {
  const auto holds_floats = [&](ValueId value) {
    return is_float(kernel_.type(value).element.storage());
  };
  if (std::ranges::none_of(fold.operands, holds_floats)) return true;
  const std::optional<BinaryOp> op = single_operation(fold.regions[0]);
  if (!op) return fold.kind == OpKind::Reduce;
  if (op != BinaryOp::Add && op != BinaryOp::Mul) return true;
  const Folding folding(fold, kernel_.type(fold.operands[0]).shape);
  return simd::has_fixed_order(folding.length, folding.inner);
}

/// A region of scalars cannot take a tile from outside.
bool Grouping::is_alike_throughout(const ir::Region& region) const {
  const auto are_alike = [&](const std::vector<ValueId>& values) {
    return std::ranges::none_of(values, [&](ValueId value) { return differs(value); });
  };
  return are_alike(region.yields) && std::ranges::all_of(region.ops, [&](const ir::Op& op) {
           return are_alike(op.operands) && are_alike(op.results) &&
                  std::ranges::all_of(op.regions, [&](const ir::Region& inner) {
                    return is_alike_throughout(inner);
                  });
         });
}

ir::Kernel Grouping::grouped(int32_t size) const {
  ir::Kernel kernel = kernel_;
  Rewriter(kernel, differs_, size).rewrite(kernel.body, {});
  return ir::optimized(std::move(kernel));
}

}  // namespace kp::vm
