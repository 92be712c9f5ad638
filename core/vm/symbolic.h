#pragma once

#include "vm/bytecode.h"

/// Arithmetic on symbolic tiles. Each function writes the instruction's result and returns true,
/// or returns false when that result has no symbolic form, and the caller computes the elements.
namespace kp::vm {

/// `tile * scale`, as part of a sum.
struct Term {
  const Operand* operand;
  int64_t scale;
};

/// The sum of two terms, wrapped to the result's type. The second may have no operand.
bool linear_sum(Frame& frame, const Operand& result, Term first, Term second = {});
/// An integer conversion that leaves every value as it is.
bool linear_convert(Frame& frame, const Operand& result, const Operand& source);
/// `Div` or `Rem` by a uniform divisor, when all elements have one quotient.
bool linear_divide(Frame& frame, const Instruction& instruction, BinaryOp op);
/// `Min` or `Max`, when one side wins everywhere.
bool linear_extreme(Frame& frame, const Instruction& instruction, bool greatest);
bool linear_compare(Frame& frame, const Instruction& instruction, CompareOp op);
/// `And` or `Or` of masks.
bool combine_masks(Frame& frame, const Instruction& instruction, BinaryOp op);

}  // namespace kp::vm
