#pragma once

namespace kp::fuzz {

/// Stops the script that runs under it after a fixed number of polls for an interrupt, and then at
/// every poll, so that one which catches `KeyboardInterrupt` ends too.
class RunBudget {
 public:
  RunBudget();
  ~RunBudget();
  RunBudget(const RunBudget&) = delete;
  RunBudget& operator=(const RunBudget&) = delete;

  static bool is_spent();
};

}  // namespace kp::fuzz
