#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace kp::runtime {

/// What takes a device's times. Only `Gpu` says anything about the speed of a GPU.
enum class Clock : uint8_t { Interpreter, Gpu, Emulator };

constexpr std::string_view name_of(Clock clock) {
  constexpr std::string_view kNames[] = {"interpreter", "gpu", "emulator"};
  return kNames[static_cast<int>(clock)];
}

/// How often a GPU repeats what it times.
struct TimingPlan {
  double warmup_ms = 0;
  double repeat_ms = 0;
  int most_repeats = 1;
  bool flush_l2 = true;
};

/// Records the launches made while it lives, and times them by replaying them on the GPU.
class Stopwatch {
 public:
  virtual ~Stopwatch() = default;
  /// Milliseconds for each repeat of the launches since the last call; empty if there were none.
  virtual std::vector<double> lap() = 0;
};

/// The repeats of one launch.
struct LaunchTiming {
  double median_ms = 0;
  /// The 20th and 80th percentiles.
  double low_ms = 0;
  double high_ms = 0;
  int repeats = 0;
  /// The size of each storage that the kernel may read, plus that of each that it may write.
  uint64_t bytes = 0;

  double gigabytes_per_second() const {
    return median_ms > 0 ? static_cast<double>(bytes) / median_ms / 1e6 : 0;
  }
};

}  // namespace kp::runtime
