#pragma once

#include <string>

#include "ir/ir.h"

namespace kp::ir {

/// A valid kernel as a TTIR module, which Triton 3.6 parses and compiles. Locations lead back to
/// the script, and the launch options are the module's `kernelpad.*` attributes.
std::string to_ttir(const Kernel& kernel);

}  // namespace kp::ir
