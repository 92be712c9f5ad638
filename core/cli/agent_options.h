#pragma once

#include <string>

#include "cli/command_line.h"
#include "remote/options.h"

namespace kp::cli {

/// What `--agent` and the options that go with it ask for.
struct AgentRequest {
  std::string url;
  bool shows_timings = false;
  bool compares = false;
};

/// Empty if there is none.
std::string problem_with_url(const std::string& url);

/// Timings and differences go to standard error.
remote::Options agent_options(const AgentRequest& request, System& system);

}  // namespace kp::cli
