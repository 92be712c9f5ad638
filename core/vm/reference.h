#pragma once

namespace kp::vm {

class RunState;

/// Runs the launch on the IR itself, one element and one program at a time. This is the plain
/// definition of each op, against which the bytecode is tested. A program that waits for a later
/// one never ends here. Failures are recorded in `run`.
void run_reference(RunState& run);

}  // namespace kp::vm
