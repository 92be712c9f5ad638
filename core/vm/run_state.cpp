#include "vm/run_state.h"

#include "support/limits.h"
#include "vm/faults.h"

namespace kp::vm {

void RunState::throw_stop(const ProgramId& program) {
  // An abandoned program's error is never shown, since the earlier program's comes first.
  throw error("KeyboardInterrupt", "the run was stopped in {}", describe(program));
}

void RunState::record_failure(const ProgramId& program) {
  const std::lock_guard lock(mutex_);
  if (program.position >= first_failed_) return;
  first_failed_ = program.position;
  failure_ = std::current_exception();
}

void RunState::locate(Diagnostic& diagnostic, const ir::Op& op) const {
  if (diagnostic.path.empty()) diagnostic.path = kernel_.call_path(op.location);
}

bool RunState::wants_warning(const ir::Op& op, const ProgramId& program) {
  if (warned_.contains(&op)) return false;
  const std::lock_guard lock(mutex_);
  const auto known = warnings_.find(op.results[0]);
  return known == warnings_.end() || program.position < known->second.position;
}

void RunState::warn(const ir::Op& op, const ProgramId& program, Diagnostic warning) {
  locate(warning, op);
  const std::lock_guard lock(mutex_);
  Warning& kept = warnings_.try_emplace(op.results[0], Warning{&op, INT64_MAX}).first->second;
  if (program.position < kept.position) kept = {&op, program.position, std::move(warning)};
}

void RunState::print(const ProgramId& program, std::string_view text) {
  if (program.position <= earliest_suspended_) {
    launch_.console->write(Console::Stream::Out, text);
  } else {
    held_output_[program.position] += text;
    // The console refuses so much, which ends the launch.
    if ((held_bytes_ += text.size()) > kMostOutputBytes) set_earliest_suspended(INT64_MAX);
  }
}

void RunState::set_earliest_suspended(int64_t position) {
  earliest_suspended_ = position;
  while (!held_output_.empty() && held_output_.begin()->first <= position) {
    const auto earliest = held_output_.extract(held_output_.begin());
    launch_.console->write(Console::Stream::Out, earliest.mapped());
  }
}

void RunState::finish() {
  set_earliest_suspended(INT64_MAX);
  for (auto& [result, warning] : warnings_) {
    if (warning.position > first_failed_) continue;
    warned_.insert(warning.op);
    if (launch_.host_path != nullptr) {
      for (CallSite& site : launch_.host_path()) warning.diagnostic.path.push_back(std::move(site));
    }
    launch_.console->report(warning.diagnostic);
  }
  if (!failure_) return;
  interrupt_flag = false;
  std::rethrow_exception(failure_);
}

}  // namespace kp::vm
