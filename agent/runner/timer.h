#pragma once

#include <optional>
#include <span>

#include "runner/kernel.h"

namespace kp::agent {

/// Times launches by CUDA events, as Triton's `do_bench` does.
class Timer {
 public:
  explicit Timer(const Gpu& gpu) : gpu_(gpu) {}

  /// The milliseconds of each repeat of the sequence. Every repeat starts from the buffers as they
  /// are now, and they are left so.
  std::vector<double> measure(std::span<PreparedLaunch> sequence, uint64_t context,
                              const protocol::Time& plan);

 private:
  DeviceMemory& flush_memory();

  const Gpu& gpu_;
  /// Clearing this evicts all else from L2.
  std::optional<DeviceMemory> flush_memory_;
};

}  // namespace kp::agent
