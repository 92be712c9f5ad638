#include "frontend/walker/path.h"

#include <utility>

namespace kp::frontend {
namespace {

/// More are folded into one flag, so that the IR stays shallow.
constexpr size_t kMostOpenIfs = 8;

}  // namespace

void Path::finish_with(py::Value result, Span return_statement) {
  has_returned_ = true;
  result_ = std::move(result);
  return_statement_ = return_statement;
}

void Path::continue_after(const Fork& fork, Arm then_arm, Arm else_arm) {
  const bool then_returns = !then_arm.outcome.locals;
  if (then_returns == !else_arm.outcome.locals) {
    continue_from(merge(emitter_, fork, std::move(then_arm), std::move(else_arm)));
  } else {
    Arm& going_on = then_returns ? else_arm : then_arm;
    open_.push_back({fork, then_returns, std::move(then_returns ? then_arm : else_arm),
                     std::move(going_on.region)});
    continue_from(std::move(going_on.outcome));
  }
  if (open_.size() > kMostOpenIfs) continue_from(close());
}

Outcome Path::close() {
  Outcome outcome{.may_return = has_returned_,
                  .result = std::move(result_),
                  .return_statement = return_statement_};
  if (!has_returned_) outcome.locals = std::move(locals);
  while (!open_.empty()) {
    OpenIf innermost = std::move(open_.back());
    open_.pop_back();
    Arm then_arm = std::move(innermost.returning);
    Arm else_arm{std::move(innermost.rest), std::exchange(outcome, {})};
    if (!innermost.returns_if_true) std::swap(then_arm, else_arm);
    emitter_.builder.append_to(tail(), [&] {
      outcome = merge(emitter_, innermost.fork, std::move(then_arm), std::move(else_arm));
    });
  }
  return outcome;
}

void Path::continue_from(Outcome outcome) {
  if (!outcome.locals) return finish_with(std::move(outcome.result), outcome.return_statement);
  locals = std::move(*outcome.locals);
  if (!outcome.has_returned) return;
  const Outcome returned{
      .may_return = true, .result = outcome.result, .return_statement = outcome.return_statement};
  open_.push_back({Fork(emitter_, *outcome.has_returned), true, {.outcome = returned}});
}

}  // namespace kp::frontend
