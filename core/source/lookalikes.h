#pragma once

#include <string_view>
#include <vector>

#include "source/problem.h"

namespace kp::source {

/// The edits that make the look-alike characters in a layout's code plain, leaving what strings and
/// comments hold. Those that belong together share a list: a string's quotes, or a run of spaces.
std::vector<std::vector<Edit>> find_lookalikes(const SourceFile& file, std::string_view code);

}  // namespace kp::source
