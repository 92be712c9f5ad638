#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "ir/builder.h"

/// Reads the PTX of `tl.inline_asm_elementwise` into scalar IR.
namespace kp::ir::ptx {

/// Emits into the builder's current region. `arguments` has `pack` scalars of each operand in
/// turn, and the answer has as many of each result. Throws an `Error` that quotes the statement
/// at fault.
Values read_inline_assembly(Builder& builder, const MapAttr& assembly,
                            std::span<const ValueId> arguments,
                            std::span<const ElementType> results);

struct SupportedInstruction {
  std::string_view name;
  std::string_view summary;
};

std::vector<SupportedInstruction> supported_instructions();

}  // namespace kp::ir::ptx
