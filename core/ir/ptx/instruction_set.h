#pragma once

#include <span>
#include <string_view>

#include "ir/ptx/instruction.h"

namespace kp::ir::ptx {

struct Definition {
  std::string_view name;
  /// Null for an instruction that only orders or hints, and so changes no value.
  void (*translate)(Instruction&);
  std::string_view summary;
};

/// A name may be in both of these; the instruction's type then decides.
std::span<const Definition> integer_instructions();
std::span<const Definition> float_instructions();
/// Logic, shifts and bit fields.
std::span<const Definition> bit_instructions();
/// Moves, comparisons and selections.
std::span<const Definition> selection_instructions();

void translate_conversion(Instruction& instruction);

}  // namespace kp::ir::ptx
