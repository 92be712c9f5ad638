#include "checks/hints.h"

#include <algorithm>
#include <bit>

#include "checks/marks.h"
#include "ir/queries.h"
#include "vm/element_loops.h"
#include "vm/faults.h"
#include "vm/strided.h"

namespace kp::checks {
namespace {

using Claim = ir::PromiseAttr::Claim;

/// The most that one thread of a GPU loads or stores at once.
constexpr int64_t kVectorBytes = 16;

/// It spares a division for the usual count.
bool is_multiple(int64_t number, int64_t count) {
  return ((count & (count - 1)) == 0 ? number & (count - 1) : number % count) == 0;
}

/// An operand's lanes as integers, with pointers as offsets in bytes.
class Numbers {
 public:
  Numbers(const ir::Kernel& kernel, const vm::OpEvent& event, size_t operand)
      : type_(kernel.type(event.op().operands[operand])),
        elements_(OpValues(kernel, event).operand(operand)),
        strides_(vm::dense_strides(type_.shape, 1)),
        unit_(is_pointer() ? static_cast<int64_t>(vm::pointee_size(type_.element)) : 1) {}

  size_t count() const { return elements_.count; }
  int rank() const { return type_.shape.rank(); }
  int64_t operator[](size_t lane) const {
    const Bits bits = bits_at(elements_, lane);
    return is_pointer() ? allocation_offset(bits) : integer_value(bits, elements_.type);
  }

  int64_t index(size_t lane, int axis) const {
    return strides_[axis] == 0
               ? 0
               : static_cast<int64_t>(lane >>
                                      std::countr_zero(static_cast<size_t>(strides_[axis]))) &
                     (type_.shape[axis] - 1);
  }
  /// Of a lane that is not the first along the axis.
  size_t before(size_t lane, int axis) const { return lane - strides_[axis]; }
  bool follows_by(size_t lane, int axis, int64_t steps) const {
    return index(lane, axis) > 0 &&
           static_cast<Bits>((*this)[lane]) ==
               static_cast<Bits>((*this)[before(lane, axis)]) + steps * unit_;
  }
  bool starts_a_run(size_t lane) const {
    for (int axis = 0; axis < rank(); ++axis) {
      if (follows_by(lane, axis, 1)) return false;
    }
    return true;
  }

  /// "lane 3 is 7".
  std::string describe(size_t lane) const {
    const std::string subject =
        rank() == 0 ? "it" : "lane " + vm::describe_index(static_cast<int64_t>(lane), type_.shape);
    return kp::format("{} {} {}", subject, is_pointer() ? "points at byte" : "is", (*this)[lane]);
  }
  std::string describe_pair(size_t lane, int axis) const {
    return kp::format("{} and {}", describe(before(lane, axis)), describe(lane));
  }

 private:
  bool is_pointer() const { return type_.element.is_pointer(); }

  const ir::Type& type_;
  Elements elements_;
  vm::Strides strides_;
  int64_t unit_;
};

std::optional<std::string> falsehood_along(const Numbers& lanes, Claim claim, int axis,
                                           int64_t count) {
  for (size_t lane = 0; count > 1 && lane < lanes.count(); ++lane) {
    if (claim == Claim::Divisibility) {
      if (is_multiple(lanes[lane], count) || !lanes.starts_a_run(lane)) continue;
      return kp::format("{}, which is no multiple of {}", lanes.describe(lane), count);
    }
    const bool counts_up = claim == Claim::Contiguity;
    if (is_multiple(lanes.index(lane, axis), count) ||
        lanes.follows_by(lane, axis, counts_up ? 1 : 0))
      continue;
    return kp::format("{}, so they do not {} in runs of {}", lanes.describe_pair(lane, axis),
                      counts_up ? "count up" : "stay equal", count);
  }
  return std::nullopt;
}

std::string_view name_of(Claim claim) {
  constexpr std::string_view kNames[] = {"assume", "multiple_of", "max_contiguous",
                                         "max_constancy"};
  return kNames[static_cast<int>(claim)];
}

}  // namespace

std::optional<std::string> find_falsehood(const ir::Kernel& kernel, const vm::OpEvent& promise) {
  const auto& [claim, counts] = promise.op().get<ir::PromiseAttr>();
  if (!is_integer(kernel.type(promise.op().operands[0]).element.storage())) return std::nullopt;
  const Numbers lanes(kernel, promise, 0);
  for (size_t lane = 0; claim == Claim::Holds && lane < lanes.count(); ++lane) {
    if (lanes[lane] == 0) return "its condition does not hold";
  }
  for (int axis = 0; axis < std::ssize(counts); ++axis) {
    if (auto falsehood = falsehood_along(lanes, claim, axis, counts[axis])) return falsehood;
  }
  return std::nullopt;
}

void HintCheck::before_promise(const vm::OpEvent& event) {
  const ir::Op& op = event.op();
  const auto known =
      std::ranges::find(false_hints_, &op, [](const FalseHint& hint) { return hint.occasion.op; });
  if (known != false_hints_.end() &&
      (known->did_harm || known->occasion.position == event.program().position)) {
    return;
  }
  const std::optional<std::string> falsehood = find_falsehood(scope_.kernel(), event);
  if (!falsehood) return;
  const Claim claim = op.get<ir::PromiseAttr>().claim;
  const Occasion occasion = scope_.occasion_of(event);
  std::string message = kp::format("`tl.{}` is false in {}: {}", name_of(claim),
                                   vm::describe(event.program()), *falsehood);
  if (claim == Claim::Holds) {
    scope_.report(Topic::Hint, Verdict::Fault, occasion, [&] {
      return Wording{message,
                     "remove it, or weaken it until it holds for every launch",
                     {"a GPU's compiler takes it as true, and may drop the code for other cases"}};
    });
  } else if (known != false_hints_.end()) {
    known->occasion = occasion;
    known->message = std::move(message);
  } else {
    false_hints_.push_back({occasion, std::move(message), scope_.facts().downstream(op.operands)});
  }
}

void HintCheck::before_access(const AccessSite& site, const vm::OpEvent& event) {
  const std::optional<size_t> mask = ir::mask_index(*site.op);
  for (FalseHint& hint : false_hints_) {
    const bool is_believed = hint.downstream.contains(site.op->operands[0]) ||
                             (mask && hint.downstream.contains(site.op->operands[*mask]));
    if (hint.did_harm || !is_believed || hint.occasion.position != event.program().position)
      continue;
    const std::optional<std::string> harm = find_harm(site, event);
    if (!harm) return;
    hint.did_harm = true;
    scope_.report(Topic::Hint, Verdict::Fault, hint.occasion, [&] {
      return Wording{.message = hint.message,
                     .help = "remove the hint, or give it only for sizes at which it holds",
                     .notes = {*harm},
                     .related = scope_.place_of(scope_.occasion_of(event)),
                     .role = "the access that relies on it"};
    });
  }
}

std::optional<std::string> HintCheck::find_harm(const AccessSite& site, const vm::OpEvent& event) {
  if (beliefs_.empty()) beliefs_ = find_axis_facts(scope_.facts());
  const ir::Op& op = *site.op;
  const std::optional<size_t> mask = ir::mask_index(op);
  const auto size = static_cast<int64_t>(site.element_bytes);
  const ir::Shape& shape = scope_.kernel().type(op.operands[0]).shape;
  for (int axis = 0; axis < shape.rank(); ++axis) {
    const AxisFacts& belief = beliefs_[index_of(op.operands[0])][axis];
    const int64_t width = std::min(
        {kVectorBytes / size, belief.contiguity, belief.divisibility / size, int64_t{shape[axis]},
         mask ? beliefs_[index_of(op.operands[*mask])][axis].constancy : kVectorBytes});
    if (width <= 1) continue;
    const Numbers pointers(scope_.kernel(), event, 0);
    const std::byte* is_on = mask ? event.operand(*mask) : nullptr;
    const auto is_live = [&](size_t lane) {
      return is_on == nullptr || is_on[lane] != std::byte{0};
    };
    const auto harm = [&](const std::string& what) {
      return kp::format("Triton would move {} lanes at a time as one aligned block, but {}", width,
                        what);
    };
    for (size_t lane = 0; lane < pointers.count(); ++lane) {
      if (pointers.index(lane, axis) % width == 0) {
        if (is_live(lane) && pointers[lane] % (width * size) != 0)
          return harm(pointers.describe(lane));
      } else if (is_live(lane) != is_live(pointers.before(lane, axis))) {
        return harm("the mask ends inside one");
      } else if (is_live(lane) && !pointers.follows_by(lane, axis, 1)) {
        return harm(pointers.describe_pair(lane, axis));
      }
    }
  }
  return std::nullopt;
}

void HintCheck::finish() {
  for (const FalseHint& hint : false_hints_) {
    if (hint.did_harm) continue;
    scope_.report(Topic::Hint, Verdict::Advice, hint.occasion, [&] {
      return Wording{hint.message,
                     "no access relies on it at these sizes; at others one may, and go wrong"};
    });
  }
}

}  // namespace kp::checks
