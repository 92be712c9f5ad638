#include "checks/confinement.h"

#include <algorithm>
#include <set>

#include "ir/queries.h"
#include "vm/element_loops.h"
#include "vm/observer.h"

namespace kp::checks {
namespace {

using ir::OpKind;
using ir::ValueId;

/// One of the conditions that a mask joins with `&`, and the axes of the tile that it lies along.
using Term = std::pair<ValueId, std::vector<int>>;
using Terms = std::set<Term>;

bool moves_axes(OpKind kind) {
  return kind == OpKind::Splat || kind == OpKind::Broadcast || kind == OpKind::ExpandDims ||
         kind == OpKind::Transpose;
}

/// The same terms, as they lie in the result of `op`.
Terms moved(const Terms& terms, const ir::Op& op) {
  Terms result;
  for (Term term : terms) {
    for (int& axis : term.second) {
      if (op.kind == OpKind::ExpandDims && axis >= op.get<ir::AxisAttr>().axis) ++axis;
      if (op.kind != OpKind::Transpose) continue;
      const std::vector<int>& order = op.get<ir::TransposeAttr>().order;
      axis = static_cast<int>(std::ranges::find(order, axis) - order.begin());
    }
    result.insert(std::move(term));
  }
  return result;
}

class Confinement {
 public:
  explicit Confinement(const KernelFacts& facts) : facts_(facts) {}

  bool holds_for(const ir::Op& load) {
    reach(load.results[0], terms_of(load.operands[1]));
    while (!pending_.empty()) {
      const auto& [value, terms] = *pending_.back();
      pending_.pop_back();
      const auto is_harmless = [&](const ir::Op* user) { return follow(*user, value, terms); };
      if (facts_.is_yielded(value) || !std::ranges::all_of(facts_.users(value), is_harmless)) {
        return false;
      }
    }
    return true;
  }

 private:
  /// A value that is suspect only in lanes where one of the terms is false.
  using Suspect = std::pair<ValueId, Terms>;
  /// Beyond it a mask is taken as one term, which bounds the work.
  static constexpr int kDeepestMask = 12;

  Terms terms_of(ValueId mask, int depth = 0) const {
    const ir::Op* op = depth < kDeepestMask ? facts_.definition(mask) : nullptr;
    if (op != nullptr && moves_axes(op->kind))
      return moved(terms_of(op->operands[0], depth + 1), *op);
    if (op != nullptr && op->kind == OpKind::Binary &&
        op->get<ir::BinaryAttr>().op == BinaryOp::And) {
      Terms terms = terms_of(op->operands[0], depth + 1);
      terms.merge(terms_of(op->operands[1], depth + 1));
      return terms;
    }
    const ir::Shape& shape = facts_.kernel().type(mask).shape;
    std::vector<int> axes;
    for (int axis = 0; axis < shape.rank(); ++axis) {
      if (shape[axis] > 1) axes.push_back(axis);
    }
    return {{mask, std::move(axes)}};
  }

  Terms without(Terms terms, ValueId mask) const {
    for (const Term& term : terms_of(mask)) terms.erase(term);
    return terms;
  }

  void reach(ValueId value, Terms terms) {
    if (terms.empty()) return;
    const auto [suspect, is_new] = seen_.emplace(value, std::move(terms));
    if (is_new) pending_.push_back(&*suspect);
  }

  /// False if the lanes may get out through `user`.
  bool follow(const ir::Op& user, ValueId value, const Terms& terms) {
    const std::vector<ValueId>& operands = user.operands;
    if (facts_.site_of(user) != nullptr) {
      const std::optional<size_t> mask = ir::mask_index(user);
      const bool is_other =
          user.kind == OpKind::Load && operands.size() > 2 && operands[2] == value;
      return mask && !is_other && without(terms, operands[*mask]).empty();
    }
    if (user.kind == OpKind::Select && operands[0] != value && operands[2] != value) {
      reach(user.results[0], without(terms, operands[0]));
    } else if (moves_axes(user.kind)) {
      reach(user.results[0], moved(terms, user));
    } else if (ir::is_elementwise(user.kind) || user.kind == OpKind::Map) {
      for (const ValueId result : user.results) reach(result, terms);
    } else {
      return effect_of(user.kind) == ir::Effect::Observable;
    }
    return true;
  }

  const KernelFacts& facts_;
  std::set<Suspect> seen_;
  std::vector<const Suspect*> pending_;
};

}  // namespace

bool masked_lanes_are_confined(const KernelFacts& facts, const ir::Op& load) {
  return Confinement(facts).holds_for(load);
}

}  // namespace kp::checks
