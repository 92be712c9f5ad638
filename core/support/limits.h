#pragma once

#include <cstddef>

/// The limits that several layers share. docs/limits.md lists these and all others.
namespace kp {

/// Of one script or imported file, as UTF-8. A link holds as much.
inline constexpr size_t kMostScriptBytes = 4'000'000;

/// Of all that one run prints, with its warnings.
inline constexpr size_t kMostOutputBytes = size_t{64} << 20;
inline constexpr size_t kMostOutputLines = 5'000'000;

}  // namespace kp
