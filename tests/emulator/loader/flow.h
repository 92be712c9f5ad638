#pragma once

#include "emulator/machine/kernel.h"

/// The passes that finish a kernel, which follow its branches.
namespace kp::emulator {

/// In reverse post-order, so that an instruction ranks below all that it leads to, but for loops.
void rank_instructions(std::vector<Instruction>& code);

/// Turns the numbers of `count` registers into rows. Those that are never live together share one,
/// which keeps a warp's registers in the processor's cache.
void allocate_registers(Kernel& kernel, uint32_t count);

}  // namespace kp::emulator
