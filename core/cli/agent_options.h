#pragma once

#include <string>

#include "cli/system.h"
#include "remote/options.h"
#include "session/transcript.h"

namespace kp::cli {

/// What `--agent` and the options that go with it ask for.
struct AgentRequest {
  std::string url;
  /// "kernelpad" or "triton"; empty unless given.
  std::string compiler;
  bool writes_ptx = false;
  bool shows_timings = false;
  bool compares = false;
};

/// Empty if there is none.
std::string problem_with_url(const std::string& url);

/// Timings and differences go to standard error, and to `transcript` unless that is null.
remote::Options agent_options(const AgentRequest& request, System& system, Console& screen,
                              session::Transcript* transcript);

}  // namespace kp::cli
