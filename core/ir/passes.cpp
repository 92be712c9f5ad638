#include "ir/passes.h"

#include <algorithm>
#include <optional>
#include <unordered_map>
#include <utility>

#include "ir/queries.h"

namespace kp::ir {
namespace {

/// Merges equal pure ops and moves each out of the loops that it does not depend on, in one walk.
class Merger {
 public:
  explicit Merger(Kernel& kernel)
      : kernel_(kernel), replacements_(kernel.values.size()), depths_(kernel.values.size()) {}

  void run() { rewrite(kernel_.body, Boundary::Sealed); }

 private:
  /// What may cross the edge of a region.
  enum class Boundary : uint8_t {
    Sealed,  ///< Nothing: a combine function stays whole.
    Branch,  ///< Outer values are reused inside.
    Loop,    ///< Invariant ops also move out.
  };

  struct Scope {
    Boundary boundary;
    std::vector<Op> ops;
    std::unordered_multimap<uint64_t, size_t> pure_ops;
  };

  static Boundary boundary_of(const Op& op) {
    if (is_loop(op)) return Boundary::Loop;
    return op.kind == OpKind::If ? Boundary::Branch : Boundary::Sealed;
  }

  void rewrite(Region& region, Boundary boundary) {
    scopes_.push_back({boundary});
    scopes_.back().ops.reserve(region.ops.size());
    define(region.arguments, scopes_.size() - 1);
    for (Op& op : region.ops) place(std::move(op));
    replace(region.yields);
    region.ops = std::move(scopes_.back().ops);
    scopes_.pop_back();
  }

  void place(Op op) {
    replace(op.operands);
    for (Region& region : op.regions) rewrite(region, boundary_of(op));
    size_t depth = scopes_.size() - 1;
    if (effect_of(op.kind) == Effect::Pure && op.regions.empty()) {
      // What may fault must not run for a loop that never does.
      if (!may_fault(op)) depth = outermost_depth(op);
      const uint64_t key = hash(op);
      if (const Op* equal = find_equal(op, key, depth)) return merge(op, *equal);
      scopes_[depth].pure_ops.emplace(key, scopes_[depth].ops.size());
    }
    define(op.results, depth);
    scopes_[depth].ops.push_back(std::move(op));
  }

  size_t outermost_depth(const Op& op) const {
    size_t needed = 0;
    for (const ValueId operand : op.operands) needed = std::max(needed, depths_[index_of(operand)]);
    size_t depth = scopes_.size() - 1;
    while (depth > needed && scopes_[depth].boundary == Boundary::Loop) --depth;
    return depth;
  }

  static uint64_t hash(const Op& op) {
    constexpr uint64_t kMultiplier = 0x9E3779B97F4A7C15;
    uint64_t key = static_cast<uint64_t>(op.kind);
    if (op.kind == OpKind::Constant) key += op.get<ConstantAttr>().bits * kMultiplier;
    for (const ValueId operand : op.operands) key = key * kMultiplier + index_of(operand);
    return key;
  }

  const Op* find_equal(const Op& op, uint64_t key, size_t depth) const {
    for (;; --depth) {
      const Scope& scope = scopes_[depth];
      for (auto [entry, end] = scope.pure_ops.equal_range(key); entry != end; ++entry) {
        if (are_equal(op, scope.ops[entry->second])) return &scope.ops[entry->second];
      }
      if (scope.boundary == Boundary::Sealed) return nullptr;
    }
  }

  bool are_equal(const Op& a, const Op& b) const {
    if (a.kind != b.kind || a.operands != b.operands || a.attribute != b.attribute) return false;
    // A hint may hold only where it was given, so it keeps its op apart.
    const ValueInfo& x = kernel_.values[index_of(a.results[0])];
    const ValueInfo& y = kernel_.values[index_of(b.results[0])];
    return x.type == y.type && x.divisibility == y.divisibility && x.contiguity == y.contiguity &&
           x.constancy == y.constancy;
  }

  void merge(const Op& duplicate, const Op& original) {
    for (size_t i = 0; i < original.results.size(); ++i) {
      replacements_[index_of(duplicate.results[i])] = original.results[i];
      std::string& name = kernel_.values[index_of(original.results[i])].name;
      if (name.empty()) name = kernel_.values[index_of(duplicate.results[i])].name;
    }
  }

  void define(const std::vector<ValueId>& values, size_t depth) {
    for (const ValueId value : values) depths_[index_of(value)] = depth;
  }

  void replace(std::vector<ValueId>& values) const {
    for (ValueId& value : values) value = replacements_[index_of(value)].value_or(value);
  }

  Kernel& kernel_;
  std::vector<std::optional<ValueId>> replacements_;
  std::vector<size_t> depths_;
  std::vector<Scope> scopes_;
};

/// Turns `dot(a, b, 0) + c` into `dot(a, b, c)`, which leaves the first dot unused.
class AccumulatorFolder {
 public:
  explicit AccumulatorFolder(Kernel& kernel) : kernel_(kernel), facts_(kernel.values.size()) {}

  void run() {
    survey(kernel_.body);
    fold(kernel_.body);
  }

 private:
  struct Facts {
    const Op* op = nullptr;
    const Region* region = nullptr;
    int uses = 0;
  };

  void survey(const Region& region) {
    for (const Op& op : region.ops) {
      for (const ValueId operand : op.operands) ++facts_[index_of(operand)].uses;
      for (const Region& inner : op.regions) survey(inner);
      for (const ValueId result : op.results) facts_[index_of(result)] = {&op, &region};
    }
    for (const ValueId yielded : region.yields) ++facts_[index_of(yielded)].uses;
  }

  bool is_zero(ValueId value) const {
    const Op* op = facts_[index_of(value)].op;
    if (op != nullptr && op->kind == OpKind::Splat) op = facts_[index_of(op->operands[0])].op;
    return op != nullptr && op->kind == OpKind::Constant && op->get<ConstantAttr>().bits == 0;
  }

  const Op* foldable_dot(ValueId value, const Region& region) const {
    const Facts& facts = facts_[index_of(value)];
    const bool foldable = facts.region == &region && facts.uses == 1 &&
                          facts.op->kind == OpKind::Dot && is_zero(facts.op->operands[2]);
    return foldable ? facts.op : nullptr;
  }

  void fold(Region& region) {
    for (Op& op : region.ops) {
      for (Region& inner : op.regions) fold(inner);
      if (op.kind != OpKind::Binary || op.get<BinaryAttr>().op != BinaryOp::Add) continue;
      for (const size_t side : {1, 0}) {
        const Op* dot = foldable_dot(op.operands[side], region);
        if (dot == nullptr) continue;
        op = {.kind = OpKind::Dot,
              .operands = {dot->operands[0], dot->operands[1], op.operands[1 - side]},
              .results = op.results,
              .attribute = dot->attribute,
              .location = dot->location};
        break;
      }
    }
  }

  Kernel& kernel_;
  std::vector<Facts> facts_;
};

/// Removes ops, branch results and loop-carried values that no effect depends on.
class DeadCodeRemover {
 public:
  explicit DeadCodeRemover(Kernel& kernel) : kernel_(kernel), live_(kernel.values.size()) {}

  void run() {
    // A loop's yields become live after its body was walked, so walk until nothing is new.
    do {
      carried_more_ = false;
      mark(kernel_.body);
    } while (carried_more_);
    sweep(kernel_.body);
  }

 private:
  /// The lists that hold an entry for each result of a control op, each at its end.
  static std::vector<std::vector<ValueId>*> lists_by_result(Op& op) {
    Region& first = op.regions.front();
    Region& last = op.regions.back();
    switch (op.kind) {
      case OpKind::If: return {&first.yields, &last.yields, &op.results};
      case OpKind::For: return {&op.operands, &first.arguments, &first.yields, &op.results};
      default: return {&op.operands, &first.arguments, &last.arguments, &last.yields, &op.results};
    }
  }

  static ValueId from_end(const std::vector<ValueId>& values, size_t distance) {
    return values[values.size() - distance];
  }

  /// A `While` counts, since whether it ends can be seen.
  static bool has_effect(const Op& op) {
    const Effect effect = effect_of(op.kind);
    if (op.kind == OpKind::While || (effect != Effect::Pure && effect != Effect::Control)) {
      return true;
    }
    return std::any_of(op.regions.begin(), op.regions.end(), [](const Region& region) {
      return std::any_of(region.ops.begin(), region.ops.end(), has_effect);
    });
  }

  bool is_live(ValueId value) const { return live_[index_of(value)]; }
  void use(ValueId value) { live_[index_of(value)] = true; }

  bool is_needed(const Op& op) const {
    return std::any_of(op.results.begin(), op.results.end(),
                       [&](ValueId result) { return is_live(result); }) ||
           has_effect(op);
  }

  void mark(Region& region) {
    for (auto op = region.ops.rbegin(); op != region.ops.rend(); ++op) {
      if (!is_needed(*op)) continue;
      if (effect_of(op->kind) == Effect::Control) {
        mark_control(*op);
        continue;
      }
      for (const ValueId operand : op->operands) use(operand);
      for (Region& inner : op->regions) {
        for (const ValueId yielded : inner.yields) use(yielded);
        mark(inner);
      }
    }
  }

  void mark_control(Op& op) {
    const size_t carried = is_loop(op) ? op.results.size() : 0;
    for (size_t i = 0; i < op.operands.size() - carried; ++i) use(op.operands[i]);
    if (op.kind == OpKind::While) use(op.regions[0].yields[0]);
    for (size_t distance = 1; distance <= op.results.size(); ++distance) {
      if (!is_live(from_end(op.results, distance))) continue;
      for (const auto* list : lists_by_result(op)) use(from_end(*list, distance));
    }
    for (Region& inner : op.regions) {
      mark(inner);
      for (size_t distance = 1; distance <= carried; ++distance) {
        const ValueId result = from_end(op.results, distance);
        if (is_live(result) || !is_live(from_end(inner.arguments, distance))) continue;
        use(result);
        carried_more_ = true;
      }
    }
  }

  void sweep(Region& region) {
    std::erase_if(region.ops, [&](const Op& op) { return !is_needed(op); });
    for (Op& op : region.ops) {
      if (effect_of(op.kind) == Effect::Control) drop_dead_results(op);
      for (Region& inner : op.regions) sweep(inner);
    }
  }

  void drop_dead_results(Op& op) {
    for (size_t distance = op.results.size(); distance > 0; --distance) {
      if (is_live(from_end(op.results, distance))) continue;
      for (auto* list : lists_by_result(op)) list->erase(list->end() - distance);
    }
  }

  Kernel& kernel_;
  std::vector<bool> live_;
  bool carried_more_ = false;
};

/// Those of a combine function always go, so that it stays simple.
void drop_promises(Region& region, Promises promises) {
  if (promises == Promises::Drop) {
    std::erase_if(region.ops, [](const Op& op) { return op.kind == OpKind::Promise; });
  }
  for (Op& op : region.ops) {
    const bool is_control = effect_of(op.kind) == Effect::Control;
    for (Region& inner : op.regions) drop_promises(inner, is_control ? promises : Promises::Drop);
  }
}

}  // namespace

void optimize(Kernel& kernel, Promises promises) {
  drop_promises(kernel.body, promises);
  Merger(kernel).run();
  AccumulatorFolder(kernel).run();
  DeadCodeRemover(kernel).run();
}

}  // namespace kp::ir
