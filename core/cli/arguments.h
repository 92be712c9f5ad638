#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/request.h"
#include "cli/system.h"

namespace kp::cli {

/// Fills in `request`, whose `program` is set. Gives an exit status if nothing is left to do: after
/// help, the version or wrong usage.
std::optional<int> parse_arguments(const std::vector<std::string>& arguments, Request& request,
                                   System& system);

}  // namespace kp::cli
