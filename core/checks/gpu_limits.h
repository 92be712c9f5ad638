#pragma once

#include "checks/findings.h"
#include "checks/kernel_facts.h"

/// What real Triton would refuse to launch, on the run's GPU or on another.
namespace kp::checks {

/// What the `dot` that needs most keeps in shared memory. It errs on the low side.
int64_t shared_bytes_of_dots(const KernelFacts& facts);
bool fits_shared_memory(const KernelFacts& facts, const DeviceProfile& device);
void check_gpu_limits(const KernelFacts& facts, const DeviceProfile& device, FindingLog& log);

}  // namespace kp::checks
