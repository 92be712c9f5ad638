#pragma once

#include <array>
#include <cstdint>

namespace kp {

using Grid = std::array<int32_t, 3>;

/// It cannot overflow for a grid within a device's limits.
constexpr int64_t count_programs(const Grid& grid) { return int64_t{grid[0]} * grid[1] * grid[2]; }

}  // namespace kp
