#pragma once

#include <optional>

#include "protocol/messages.h"
#include "runner/buffers.h"

namespace kp::agent {

/// The `LaunchContext` in the GPU's memory, with the log and the address table that it points to.
class DeviceContext {
 public:
  struct Needs {
    /// Without one, kernels drop their records.
    bool log = false;
    bool address_table = false;
  };

  explicit DeviceContext(const Gpu& gpu) : gpu_(gpu), context_(gpu, sizeof(LaunchContext)) {}

  /// Makes it ready for launches, and gives its address.
  uint64_t prepare(Needs needs, const Buffers& buffers);
  /// What has been logged since a `prepare` that asked for a log.
  protocol::Launched take_log();

 private:
  void attach_log(LaunchContext& context);
  void attach_table(LaunchContext& context, const Buffers& buffers);

  const Gpu& gpu_;
  DeviceMemory context_;
  /// All zeros between launches.
  std::optional<DeviceMemory> log_;
  std::optional<DeviceMemory> table_;
};

}  // namespace kp::agent
