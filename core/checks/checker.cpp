#include "checks/checker.h"

#include <algorithm>

#include "checks/gpu_limits.h"
#include "checks/launch_checks.h"
#include "checks/work.h"
#include "ir/passes.h"
#include "ir/queries.h"
#include "support/silent_console.h"

namespace kp::checks {
namespace {

/// How many times as long a close look takes, roughly.
constexpr int64_t kPriceOfACloseLook = 4;

/// Fixes the order of programs, and charges their work to a run's limit, if it has one.
class Meter final : public vm::Observer {
 public:
  Meter(const ir::Kernel& kernel, Checker& checker) : checker_(checker), work_(kernel) {}

  /// False if there is not enough left to begin.
  bool charge(const vm::Launch& launch, int64_t price) {
    price_ = price;
    const auto programs = static_cast<double>(count_programs(launch.grid));
    const double work = programs * static_cast<double>(price * work_.of_program());
    return checker_.spend(static_cast<int64_t>(std::min(work, 1e18)));
  }

  Interest interest_in(const ir::Op& op) const override {
    return {.regions = is_loop(op) && checker_.is_limited()};
  }

  void enter(const vm::OpEvent& event, size_t region) override {
    if (!charge_round(event, region)) throw restart_request();
  }

  bool charge_round(const vm::OpEvent& event, size_t region) {
    return !checker_.is_limited() ||
           checker_.spend(price_ * work_.of_round(event.op().regions[region]));
  }

 private:
  Checker& checker_;
  WorkEstimate work_;
  int64_t price_ = 1;
};

}  // namespace

bool Checker::spend(int64_t work) {
  if (!work_left_ || has_stopped()) return !has_stopped();
  if ((*work_left_ -= work) >= 0) return true;
  console_.report({.kind = "ChecksStopped",
                   .message = "this run is too large to be checked unasked, so this launch and "
                              "those after it were not",
                   .help = "switch the checks on to check it all",
                   .path = host_path_ != nullptr ? host_path_() : std::vector<CallSite>(),
                   .severity = Diagnostic::Severity::Note});
  return false;
}

class CheckedKernel::Watcher final : public vm::Observer {
 public:
  Watcher(const ir::Kernel& kernel, Checker& checker)
      : checker_(checker),
        kernel_(std::make_shared<const ir::Kernel>(ir::optimized(kernel, ir::Promises::Keep))),
        facts_(*kernel_),
        plan_(facts_),
        meter_(*kernel_, checker) {}

  void run(const vm::Launch& launch) {
    if (checker_.trials) return run_trial(launch);
    checker_.log.begin(kernel_->name);
    while (meter_.charge(launch, plan_.is_close() ? kPriceOfACloseLook : 1)) {
      if (try_checked(launch)) return;
    }
    if (!unchecked_) unchecked_.emplace(kernel_);
    unchecked_->run(launch);
  }

  Interest interest_in(const ir::Op& op) const override {
    Interest interest = plan_.interest_in(op);
    interest.regions |= meter_.interest_in(op).regions;
    return interest;
  }

  void before(const vm::OpEvent& event) override { checks_->before(event); }
  void after(const vm::OpEvent& event) override { checks_->after(event); }
  void leave(const vm::OpEvent& event, size_t region) override { checks_->leave(event, region); }
  void end_program(const vm::ProgramId& program) override { checks_->end_program(program); }

  void enter(const vm::OpEvent& event, size_t region) override {
    if (!meter_.charge_round(event, region) && facts_.may_restart()) throw restart_request();
    checks_->enter(event, region);
  }

 private:
  /// False if the launch has been undone, and must start again.
  bool try_checked(const vm::Launch& launch) {
    LaunchScope scope(facts_, launch, checker_);
    plan_.fit(scope);
    const bool has_changed = plan_.take_change();
    if (!checked_) {
      check_gpu_limits(facts_, checker_.device, checker_.log);
      checked_.emplace(kernel_, *this);
    } else if (has_changed) {
      checked_->ask_observer_again();
    }
    LaunchChecks checks(scope, plan_);
    checks_ = &checks;
    try {
      checked_->run(launch);
    } catch (const Error& error) {
      if (!is_restart_request(error)) throw;
      checks.rewind();
      return false;
    }
    checks.finish();
    return true;
  }

  void run_trial(vm::Launch launch) {
    if (!meter_.charge(launch, kPriceOfACloseLook)) throw restart_request();
    for (const AccessSite& site : facts_.sites()) {
      if (site.is_load()) continue;
      for (const Address allocation : reach_of(site, launch.arguments))
        checker_.trials->save(allocation);
    }
    SilentConsole console;
    launch.console = &console;
    if (!trial_) trial_.emplace(kernel_, meter_);
    trial_->run(launch);
  }

  Checker& checker_;
  std::shared_ptr<const ir::Kernel> kernel_;
  KernelFacts facts_;
  WatchPlan plan_;
  Meter meter_;
  /// Each is compiled when it is first needed.
  std::optional<vm::Executable> checked_, trial_, unchecked_;
  /// Valid only during `try_checked`.
  LaunchChecks* checks_ = nullptr;
};

CheckedKernel::CheckedKernel(const ir::Kernel& kernel, Checker& checker)
    : watcher_(std::make_unique<Watcher>(kernel, checker)) {}

CheckedKernel::~CheckedKernel() = default;

void CheckedKernel::run(const vm::Launch& launch) { watcher_->run(launch); }

}  // namespace kp::checks
