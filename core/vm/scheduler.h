#pragma once

#include "vm/bytecode.h"

namespace kp::vm {

/// Runs every program of the launch, on as many threads as pay. Failures are recorded in `run`.
void run_grid(const Bytecode& bytecode, RunState& run);

}  // namespace kp::vm
