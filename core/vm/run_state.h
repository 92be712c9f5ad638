#pragma once

#include <atomic>
#include <exception>
#include <map>
#include <mutex>
#include <set>

#include "support/interrupt.h"
#include "vm/bytecode.h"
#include "vm/launch.h"
#include "vm/spin_lock.h"

namespace kp::vm {

/// What the programs of one launch share: their output, their warnings and their first failure.
/// However threads are scheduled, the user sees what running the grid in order would show.
class RunState {
 public:
  /// `warned` holds the ops that have given their one warning, over all launches of the kernel.
  RunState(const ir::Kernel& kernel, const Launch& launch, std::set<const ir::Op*>& warned)
      : kernel_(kernel), launch_(launch), warned_(warned) {}

  const ir::Kernel& kernel() const { return kernel_; }
  const Launch& launch() const { return launch_; }
  int64_t program_count() const { return count_programs(launch_.grid); }
  ProgramId program_at(int64_t position) const { return ProgramId::at(launch_.grid, position); }

  /// Throws if the run was interrupted or an earlier program failed. Loops call it every round.
  void check_may_go_on(const ProgramId& program) const {
    if (interrupt_requested() || is_abandoned(program)) [[unlikely]] {
      throw_stop(program);
    }
  }
  bool is_abandoned(const ProgramId& program) const {
    return first_failed_.load(std::memory_order_relaxed) < program.position;
  }
  bool has_failed() const { return first_failed_.load(std::memory_order_relaxed) != INT64_MAX; }
  /// Keeps the current exception if no earlier program has failed.
  void record_failure(const ProgramId& program);
  /// Gives a diagnostic the call path of `op`, unless it has one.
  void locate(Diagnostic& diagnostic, const ir::Op& op) const;

  SpinLock& atomics_turn() { return atomics_turn_; }

  /// Whether `warn` would keep a warning, which is costly to word.
  bool wants_warning(const ir::Op& op, const ProgramId& program);
  void warn(const ir::Op& op, const ProgramId& program, Diagnostic warning);

  /// A kernel that prints runs on one thread. Output is held back while an earlier program is
  /// suspended.
  void print(const ProgramId& program, std::string_view text);
  void set_earliest_suspended(int64_t position);

  /// Once every thread is done: reports the warnings and throws the failure, if any.
  void finish();

 private:
  struct Warning {
    const ir::Op* op;
    int64_t position;
    Diagnostic diagnostic;
  };

  [[noreturn]] static void throw_stop(const ProgramId& program);

  const ir::Kernel& kernel_;
  const Launch& launch_;
  std::set<const ir::Op*>& warned_;
  std::atomic<int64_t> first_failed_{INT64_MAX};
  std::mutex mutex_;
  std::exception_ptr failure_;
  std::map<ir::ValueId, Warning> warnings_;  // By the op's result, so in the kernel's order.
  std::map<int64_t, std::string> held_output_;
  size_t held_bytes_ = 0;  // Also those that have been written since.
  int64_t earliest_suspended_ = INT64_MAX;
  SpinLock atomics_turn_;
};

}  // namespace kp::vm
