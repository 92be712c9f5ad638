#pragma once

#include "cli/request.h"
#include "cli/system.h"

/// How a run ends early: by Ctrl+C, by `--timeout`, or because `--watch` saw a change.
namespace kp::cli {

/// Holds the request to its `--timeout`, if it has one, for as long as this lives.
class TimeLimit {
 public:
  TimeLimit(const Request& request, System& system);
  ~TimeLimit() { end(); }
  TimeLimit(const TimeLimit&) = delete;
  TimeLimit& operator=(const TimeLimit&) = delete;

  void end();

 private:
  /// Null once there is no alarm.
  System* system_ = nullptr;
};

struct Outcome {
  int status = session::kExitSuccess;
  /// Even if the script caught the `KeyboardInterrupt`.
  bool has_heard_ctrl_c = false;
};

/// `session::run`, with the error and the status that tell why it was stopped, if it was.
Outcome run_stoppably(const Request& request, Console& console);

}  // namespace kp::cli
