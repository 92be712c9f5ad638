#pragma once

/// Architectures are written times ten: 90 is sm_90.
namespace kp::agent {

inline constexpr int kOldestArchitecture = 80;
inline constexpr int kFirstWithFp8 = 89;
inline constexpr int kFirstWithBf16Atomics = 90;
inline constexpr int kFirstWithTma = 90;
inline constexpr int kOnlyWithWarpgroups = 90;

}  // namespace kp::agent
