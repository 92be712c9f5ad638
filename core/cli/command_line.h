#pragma once

#include <string>
#include <vector>

#include "cli/system.h"

namespace kp::cli {

/// Does what `kernelpad ARGUMENTS...` asks and gives the exit status. `program` is for messages.
int run_command_line(const std::string& program, const std::vector<std::string>& arguments,
                     System& system);

}  // namespace kp::cli
