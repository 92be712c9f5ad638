#include "checks/value_check.h"

#include <algorithm>

#include "checks/new_marks.h"
#include "checks/overflow.h"
#include "ir/queries.h"

namespace kp::checks {

using ir::OpKind;

/// The marks of one load, store or atomic, before it runs.
class ValueCheck::Access {
 public:
  Access(ValueCheck& check, const AccessSite& site, const vm::OpEvent& event, MarkedValues& marked)
      : check_(check),
        site_(site),
        event_(event),
        op_(event.op()),
        values_(check.scope_.kernel(), event),
        marked_(marked),
        mask_(ir::mask_index(op_)) {}

  void run() {
    if (check_.plan_.marks_at(Suspicion::Uninitialised, op_) &&
        check_.scope_.traffic_at(site_).has_gaps) {
      result_ = uninitialised_marks(check_.scope_, site_, event_, check_.origins_);
    }
    check_addressing(0);
    if (mask_) check_addressing(*mask_);
    if (site_.is_load()) {
      fill_masked_lanes();
    } else {
      check_written_values();
    }
    if (!site_.is_store()) marked_.set(op_.results[0], marks_unless_clean(std::move(result_)));
  }

 private:
  const Marks& marks_of(size_t operand) const { return marked_[op_.operands[operand]]; }
  size_t lane_count() const { return values_.operand_type(0).shape.element_count(); }

  /// An operand's marks in the lanes that are switched on; nothing if it has none there.
  LaneBytes live_marks(size_t operand) const {
    if (!marks_of(operand)) return {};
    LaneBytes lanes = *marks_of(operand);
    if (mask_) {
      const auto* is_on = reinterpret_cast<const uint8_t*>(event_.operand(*mask_));
      for (size_t lane = 0; lane < lanes.size(); ++lane) lanes[lane] *= is_on[lane];
    }
    return std::ranges::max(lanes) == 0 ? LaneBytes() : lanes;
  }

  void report(const LaneBytes& lanes, std::string_view use) {
    Mark last = 0;
    for (const Mark mark : lanes) {
      if (mark != 0 && std::exchange(last, mark) != mark) check_.origins_.report(mark, event_, use);
    }
  }

  void add_to_result(const LaneBytes& lanes) {
    result_.resize(lane_count());
    for (size_t lane = 0; lane < lanes.size(); ++lane)
      result_[lane] = std::max(result_[lane], lanes[lane]);
  }

  /// An unfilled index reads element 0, which is no worse than the lane that it came from.
  void check_addressing(size_t operand) {
    LaneBytes lanes = live_marks(operand);
    if (lanes.empty()) return;
    if (site_.is_load()) add_to_result(lanes);
    for (Mark& mark : lanes) {
      const Suspicion kind = kind_of(mark);
      if (kind == Suspicion::NonFinite || (kind == Suspicion::Unfilled && site_.is_load()))
        mark = 0;
    }
    report(lanes, operand == 0 ? "an address" : "a mask");
  }

  void fill_masked_lanes() {
    const bool has_other = op_.operands.size() > 2;
    if (has_other ? !marks_of(2) : !check_.plan_.marks_at(Suspicion::Unfilled, op_)) return;
    if (const auto range = event_.operand_range(*mask_); range && range->low == 1) return;
    LaneBytes lanes = zero_lanes(values_.operand(*mask_));
    if (std::ranges::max(lanes) == 0) return;
    if (has_other) {
      for (size_t lane = 0; lane < lanes.size(); ++lane) lanes[lane] *= (*marks_of(2))[lane];
    } else {
      const Mark mark = check_.origins_.mark(Suspicion::Unfilled, event_, [] { return Example(); });
      for (Mark& lane : lanes) lane *= mark;
    }
    add_to_result(lanes);
  }

  void check_written_values() {
    using Update = ir::AtomicAttr::Update;
    const bool updates = op_.kind == OpKind::AtomicUpdate;
    const Update update = updates ? op_.get<ir::AtomicAttr>().update : Update::Exchange;
    if (site_.is_atomic() && (!updates || update != Update::Exchange)) {
      report(std::exchange(result_, {}), "the result of the atomic");
    }
    const size_t operand = value_index(*site_.op);
    LaneBytes lanes = live_marks(operand);
    if (lanes.empty()) return;
    const Elements values = values_.operand(operand);
    const LaneBytes finiteness = finiteness_of(values);
    const LaneBytes is_zero = zero_lanes(values);
    for (size_t lane = 0; lane < lanes.size(); ++lane) {
      const Suspicion kind = kind_of(lanes[lane]);
      const bool adds_zero =
          kind == Suspicion::Unfilled && update == Update::Add && is_zero[lane] != 0;
      if (adds_zero) check_.origins_.note_harmless(lanes[lane], event_);
      const bool has_healed = kind == Suspicion::NonFinite && finiteness[lane] == kFinite;
      if (adds_zero || has_healed || kind == Suspicion::Overflow) lanes[lane] = 0;
    }
    report(lanes, "a stored value");
  }

  ValueCheck& check_;
  const AccessSite& site_;
  const vm::OpEvent& event_;
  const ir::Op& op_;
  const OpValues values_;
  MarkedValues& marked_;
  const std::optional<size_t> mask_;
  /// Empty while no lane has a mark.
  LaneBytes result_;
};

void ValueCheck::before_access(const AccessSite& site, const vm::OpEvent& event,
                               MarkedValues& marked) {
  Access(*this, site, event, marked).run();
}

void ValueCheck::after_pure_op(const vm::OpEvent& event, MarkedValues& marked) {
  if (!marked.is_clean()) {
    const Mark harmless = propagate_marks(scope_.facts(), {scope_.kernel(), event}, marked);
    if (harmless != 0) origins_.note_harmless(harmless, event);
  }
  const ir::ValueId result = event.op().results[0];
  LaneBytes lanes;
  if (plan_.marks_at(Suspicion::Overflow, event.op())) {
    lanes = overflow_marks(scope_.kernel(), event, origins_);
  } else if (plan_.marks_at(Suspicion::NonFinite, event.op())) {
    lanes = non_finite_marks(scope_.kernel(), event, origins_);
  }
  if (lanes.empty()) return;
  // The first op to spoil a lane is the one to tell of.
  if (const Marks& earlier = marked[result]) {
    std::ranges::transform(*earlier, lanes, lanes.begin(),
                           [](Mark a, Mark b) { return a != 0 ? a : b; });
  }
  marked.set(result, marks_unless_clean(std::move(lanes)));
}

void ValueCheck::check_branch(const vm::OpEvent& event, const Marks& condition) {
  // An unfilled bound or flag usually skips work that a mask would have dropped.
  if (condition && kind_of(condition->front()) == Suspicion::Uninitialised) {
    origins_.report(condition->front(), event, "a branch");
  }
}

void ValueCheck::before_control(const vm::OpEvent& event, MarkedValues& marked) {
  const ir::Op& op = event.op();
  const std::span operands(op.operands);
  const size_t carried = op.kind == OpKind::If ? 0 : op.results.size();
  for (const ir::ValueId bound : operands.first(operands.size() - carried)) {
    check_branch(event, marked[bound]);
  }
  marked.copy(operands.last(carried), std::span(op.results).first(carried));
}

void ValueCheck::enter(const vm::OpEvent& event, size_t region, MarkedValues& marked) {
  const ir::Op& op = event.op();
  if (op.kind == OpKind::If) return;
  marked.copy(op.results, std::span(op.regions[region].arguments).last(op.results.size()));
}

void ValueCheck::leave(const vm::OpEvent& event, size_t region, MarkedValues& marked) {
  const ir::Op& op = event.op();
  const std::vector<ir::ValueId>& yields = op.regions[region].yields;
  if (op.kind == OpKind::While && region == 0) return check_branch(event, marked[yields[0]]);
  marked.copy(yields, op.results);
}

}  // namespace kp::checks
