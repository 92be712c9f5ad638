#pragma once

#include "python/object.h"

/// The slow paths of integer arithmetic. Each takes bools and ints of any size.
namespace kp::py {

/// The class of ints beyond 64 bits, which scripts see as `int`.
extern Type big_int_type;

/// The right side is not a zero divisor, a negative shift or a negative exponent.
Value big_binary(BinaryOperator op, const Value& left, const Value& right);
/// Negative, 0 or positive.
int big_order(const Value& left, const Value& right);
/// Rounded to nearest even. Throws an OverflowError.
double big_to_double(const Value& integer);
/// The magnitude modulo `kHashModulus`.
uint64_t big_residue(const Value& integer);

}  // namespace kp::py
