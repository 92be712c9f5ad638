#pragma once

#include "runtime/device.h"

namespace kp::runtime {

struct Resources {
  int64_t registers = 0;  ///< For each thread.
  int64_t shared_bytes = 0;
};

/// A rough guess from tile sizes, for scripts that size a grid by occupancy. Only a GPU's compiler
/// knows the real figures. One program always fits the profile.
Resources estimate_resources(const ir::Kernel& kernel, const DeviceProfile& profile);

/// Raises Triton's `OutOfResources`, which autotuning takes as a reason to skip a config.
[[noreturn]] void raise_out_of_resources(const std::string& resource, int64_t required,
                                         int64_t limit, std::string help);

}  // namespace kp::runtime
