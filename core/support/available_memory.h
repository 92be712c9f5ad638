#pragma once

#include <cstdint>
#include <string>

namespace kp {

/// Linux hands out more memory than it has, and kills the process that then uses it. This is how
/// many more bytes can really be had, by the machine's free memory and swap and the limits of the
/// process's control groups. It is `UINT64_MAX` where an allocation that is too large simply fails.
/// It reads several files below `root`, so ask only ahead of large allocations.
uint64_t available_memory(const std::string& root = "");

}  // namespace kp
