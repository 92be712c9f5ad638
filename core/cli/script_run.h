#pragma once

#include "cli/request.h"
#include "cli/screen.h"
#include "cli/stopping.h"

namespace kp::cli {

/// Reads the script and runs it once, for `run`, `test` or `ir`. Throws if it cannot be read.
Outcome run_script(Request request, System& system, Screen& screen);

}  // namespace kp::cli
