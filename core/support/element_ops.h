#pragma once

#include <cstdint>

/// Operations on single elements, shared by the IR, the SIMD loops and tensors. Operands and
/// result have one type, which also decides signedness. Integers wrap; floats narrower than fp32
/// compute in fp32 and round once, to nearest even.
namespace kp {

enum class UnaryOp : uint8_t {
  Abs,
  Neg,  ///< Flips a float's sign bit.
  Not,  ///< Bitwise.
  // Floats only from here on.
  Floor,
  Ceil,
  Trunc,
  RoundEven,
  Sqrt,
  Rsqrt,
  Exp,
  Exp2,
  Log,
  Log2,
  Sin,
  Cos,
  Tanh,
  Erf,
  Sigmoid,
};

enum class BinaryOp : uint8_t {
  Add,
  Sub,
  Mul,
  Div,  ///< Integers truncate. It never traps: x / 0 is all ones, and MIN / -1 is MIN.
  Rem,  ///< Has the dividend's sign. For integers x % 0 is x.
  Min,  ///< Skips a NaN.
  Max,
  MinPropagateNan,
  MaxPropagateNan,
  // Integers only from here on.
  And,
  Or,
  Xor,
  Shl,  ///< The count is read as unsigned; from the width on, every bit is shifted out.
  Shr,
  MulHigh,  ///< The upper half of the product of both sides read as unsigned.
};

/// With a NaN, only `Ne` holds.
enum class CompareOp : uint8_t { Eq, Ne, Lt, Le, Gt, Ge };

/// How a float is narrowed to another float type.
enum class Rounding : uint8_t { NearestEven, TowardZero };

}  // namespace kp
