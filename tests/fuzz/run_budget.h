#pragma once

namespace kp::fuzz {

/// Cancels the script that runs under it, as `--timeout` does, after a fixed number of polls for an
/// interrupt. Unlike a time, that is the same on every machine.
class RunBudget {
 public:
  RunBudget();
  ~RunBudget();
  RunBudget(const RunBudget&) = delete;
  RunBudget& operator=(const RunBudget&) = delete;

  static bool is_spent();
};

}  // namespace kp::fuzz
