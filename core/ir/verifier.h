#pragma once

#include "ir/ir.h"

namespace kp::ir {

/// Checks every rule of ops.def, and that each value is defined once and before its uses. Throws
/// an `Error` of kind "InvalidIR" that names the op and points at its source, or a
/// "CompilationError" for regions that are nested too deeply.
void verify(const Kernel& kernel);

}  // namespace kp::ir
