#pragma once

#include <span>
#include <string>

#include "vm/bytecode.h"

namespace kp::vm {

/// The lines of one `Print` op, given each operand as a dense array.
std::string printed_lines(const ir::Kernel& kernel, const ir::Op& op, const ProgramId& program,
                          std::span<const std::byte* const> operands);

}  // namespace kp::vm
