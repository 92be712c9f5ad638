#pragma once

#include <cstddef>

/// The limits that several layers share. docs/limits.md lists these and all others.
namespace kp {

/// Of one script or imported file, as UTF-8. A link holds as much.
inline constexpr size_t kMostScriptBytes = 4'000'000;

}  // namespace kp
