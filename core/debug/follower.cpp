#include "debug/follower.h"

#include <cstring>

#include "ir/queries.h"
#include "support/interrupt.h"
#include "vm/faults.h"

namespace kp::debug {
namespace {

/// The launch's own error, if any. A Stop is thrown on.
std::optional<Diagnostic> failure_of(FunctionRef<void()> replay) try {
  replay();
  return std::nullopt;
} catch (const Error& failure) {
  if (is_interrupt(failure.diagnostic())) throw;
  return failure.diagnostic();
}

/// Knows which program ran last before any op that can fail.
class FailureWatcher final : public vm::Observer {
 public:
  Interest interest_in(const ir::Op& op) const override {
    return {.before = effect_of(op.kind) != ir::Effect::Pure || may_fault(op)};
  }
  void before(const vm::OpEvent& event) override { position = event.program().position; }

  int64_t position = 0;
};

class VisitWatcher final : public vm::Observer {
 public:
  VisitWatcher(const ProbedKernel& kernel, int64_t first, FunctionRef<bool(const Visit&)> is_wanted)
      : kernel_(kernel), first_(first), is_wanted_(is_wanted) {}

  Interest interest_in(const ir::Op& op) const override {
    return {.before = op.kind == ir::OpKind::Probe};
  }
  void before(const vm::OpEvent& probe) override {
    if (probe.program().position < first_ || !is_wanted_(visit_of(kernel_, probe))) return;
    found = probe.program().position;
    throw inspect::SeenEnough();
  }

  std::optional<int64_t> found;

 private:
  const ProbedKernel& kernel_;
  int64_t first_;
  FunctionRef<bool(const Visit&)> is_wanted_;
};

}  // namespace

Visit visit_of(const ProbedKernel& kernel, const vm::OpEvent& probe) {
  Visit visit{.probe = kernel.number_of(probe.op())};
  for (const Probe::Test& test : kernel.probes()[visit.probe].tests) {
    const ir::Shape& shape = kernel.kernel()->type(probe.op().operands[test.operand]).shape;
    const auto lanes = static_cast<size_t>(shape.element_count());
    if (std::memchr(probe.operand(test.operand), 1, lanes) != nullptr) {
      visit.held.push_back(test.condition);
    }
  }
  return visit;
}

std::optional<Ending> Follower::follow(inspect::Replay& replay) {
  std::optional<Diagnostic> failure =
      failure_of([&] { replay.run_program(kernel_.kernel(), *this, position_); });
  if (!failure && !has_ended_) return std::nullopt;
  if (visit_.step < 0) {
    throw error("RuntimeError", "{} never starts{}",
                vm::describe(vm::ProgramId::at(replay.grid(), position_)),
                failure ? ", since the launch fails first: " + failure->message : "");
  }
  try {
    end_step();
  } catch (const inspect::SeenEnough&) {
    // There is nothing left to cut short.
  }
  return Ending{visit_.step + 1, std::move(failure)};
}

vm::Observer::Interest Follower::interest_in(const ir::Op& op) const {
  if (ir::is_access(op)) return {.before = true, .after = !op.results.empty()};
  return {.before = op.kind == ir::OpKind::Probe,
          .regions = op.kind == ir::OpKind::For || op.kind == ir::OpKind::While};
}

void Follower::before(const vm::OpEvent& event) {
  if (event.program().position != position_) return;
  if (event.op().kind == ir::OpKind::Probe) return take_step(event);
  ++accesses_;
  if (visit_.step >= 0) before_access(event);
}

void Follower::after(const vm::OpEvent& event) {
  if (event.program().position == position_ && visit_.step >= 0) after_access(event);
}

void Follower::enter(const vm::OpEvent& event, size_t /*region*/) {
  if (event.program().position == position_) ++rounds_;
}

void Follower::end_program(const vm::ProgramId& program) {
  if (program.position != position_) return;
  has_ended_ = true;
  throw inspect::SeenEnough();
}

void Follower::take_step(const vm::OpEvent& probe) {
  if (visit_.step >= 0) end_step();
  const int64_t step = visit_.step + 1;
  visit_ = visit_of(kernel_, probe);
  visit_.step = step;
  begin_step(probe);
}

std::optional<int64_t> find_failing_program(inspect::Replay& replay) {
  FailureWatcher watcher;
  if (!failure_of([&] { replay.run(watcher); })) return std::nullopt;
  return watcher.position;
}

std::optional<int64_t> find_program(inspect::Replay& replay, const ProbedKernel& kernel,
                                    int64_t first, FunctionRef<bool(const Visit&)> is_wanted) {
  VisitWatcher watcher(kernel, first, is_wanted);
  failure_of([&] { replay.run_program(kernel.kernel(), watcher, first); });
  return watcher.found;
}

}  // namespace kp::debug
