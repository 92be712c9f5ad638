#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "ir/ir.h"

/// The files of this folder are Triton's typing rules. They know no Python: each function checks
/// its operands, throws an `Error` that speaks of the user's text, and emits IR.
namespace kp::frontend {

/// A run-time value: a tile, or a scalar, which is a tile without axes.
struct Tile {
  ir::ValueId id{};
  /// As the user sees it. It may point to int1, where the IR value points to int8.
  ir::Type type;
  /// The expression that the user wrote for it, if known.
  Span source;
  /// Points to memory declared `tl.const`.
  bool is_read_only = false;

  const ir::Shape& shape() const { return type.shape; }
  int rank() const { return type.shape.rank(); }
  bool is_pointer() const { return type.element.is_pointer(); }
  bool is_float() const { return !is_pointer() && kp::is_float(scalar()); }
  bool is_integer() const { return !is_pointer() && kp::is_integer(scalar()); }
  bool holds(ScalarType number) const { return !is_pointer() && scalar() == number; }
  ScalarType scalar() const { return type.element.scalar; }
};

using Tiles = std::vector<Tile>;

/// A Python bool, int or float.
struct Literal {
  /// The type it has by itself: int1, the first of int32, uint32, int64 and uint64 that holds it,
  /// or float32 unless it needs float64.
  ScalarType type = ScalarType::I32;
  /// An integer in 64 bits, or a double.
  Bits bits = 0;
  Span source;

  static Literal of_bool(bool value);
  static Literal of_int(int64_t value);
  static Literal of_unsigned(uint64_t value);
  static Literal of_float(double value);

  /// How `bits` is to be read.
  ScalarType storage() const;
  bool is_negative_integer() const;
  bool fits(ScalarType integer) const;
};

using Operand = std::variant<Tile, Literal>;

ir::Type type_of(const Operand& operand);
Span source_of(const Operand& operand);
std::vector<ir::ValueId> ids_of(const Tiles& tiles);

/// The type that the IR gives to a value of this type.
ir::Type lowered(ir::Type type);

int64_t smallest_value(ScalarType integer);
uint64_t largest_value(ScalarType integer);
/// The integer type of that width, which must exist.
ScalarType integer_type(int bits, bool is_signed);

// For messages.

/// The text of a short expression; else `fallback`.
std::string text_of(Span source, std::string_view fallback);
/// The same, ready to take a `.method()` or `[index]`.
std::string code_of(Span source, std::string_view fallback = "x");
/// The same in backticks, but for the fallback.
std::string quoted(Span source, std::string_view fallback = "the value");
/// Such as "`x` (float32[16, 32])", "`BLOCK` (64)" or "0.5".
std::string describe(const Operand& operand);
std::string to_string(const Literal& literal);

}  // namespace kp::frontend
