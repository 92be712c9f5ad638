#include "frontend/rules/casts.h"

#include "frontend/rules/shapes.h"
#include "simd/scalar.h"

namespace kp::frontend {
namespace {

using enum ScalarType;

Error cannot_cast(const Tile& tile, ir::ElementType to) {
  return error("TypeError", "{} cannot be converted to {}", describe(tile), to_string(to))
      .at(tile.source);
}

/// `tile` with other elements, held by `id`.
Tile retyped(const Tile& tile, ir::ElementType to, ir::ValueId id) {
  return {id, {to, tile.shape()}, tile.source};
}

Tile reinterpret(Emitter& emitter, const Tile& tile, ir::ElementType to) {
  const ir::ElementType target = lowered({to}).element;
  const bool is_same = lowered(tile.type).element == target;
  return retyped(tile, to, is_same ? tile.id : emitter.builder.bitcast(tile.id, target));
}

Tile cast_with_pointer(Emitter& emitter, const Tile& tile, ir::ElementType to) {
  if (tile.is_pointer() && to.is_pointer()) return reinterpret(emitter, tile, to);
  if (tile.is_integer()) return reinterpret(emitter, cast(emitter, tile, {I64}), to);
  if (tile.is_pointer() && to.scalar == Bool) {
    return cast(emitter, reinterpret(emitter, tile, {I64}), to);
  }
  if (tile.is_pointer() && (to.scalar == I64 || to.scalar == U64)) {
    return reinterpret(emitter, tile, to);
  }
  throw cannot_cast(tile, to).help(
      tile.is_pointer()
          ? kp::format("to read what it points to, write `tl.load({})`; its address is a tl.int64",
                       code_of(tile.source))
          : "only an integer address can become a pointer");
}

/// bool < int < float.
int kind_of(ScalarType type) { return is_float(type) ? 2 : type == Bool ? 0 : 1; }

ScalarType common_float(const Operand& a, const Operand& b) {
  const ScalarType left = type_of(a).element.scalar;
  const ScalarType right = type_of(b).element.scalar;
  if (left == right) return left;
  for (const ScalarType type : {F64, F32, F16}) {
    if (left == type || right == type) return type;
  }
  if (left == BF16 || right == BF16) return F32;
  if (is_fp8(left) && is_fp8(right)) return F16;
  throw error("TypeError", "{} and {} have no common type", describe(a), describe(b))
      .help("convert the fp8 value with `.to(tl.float32)` first");
}

ScalarType common_type(const Operand& a, const Operand& b, Promotion promotion) {
  const ScalarType left = type_of(a).element.scalar;
  const ScalarType right = type_of(b).element.scalar;
  const bool left_is_literal = std::holds_alternative<Literal>(a);
  if (left_is_literal != std::holds_alternative<Literal>(b)) {
    const ScalarType literal = left_is_literal ? left : right;
    const ScalarType tile = left_is_literal ? right : left;
    if (kind_of(literal) <= kind_of(tile)) return tile;
  }
  if (is_float(left) || is_float(right)) return common_float(a, b);
  if (promotion == Promotion::Division && is_signed_integer(left) != is_signed_integer(right)) {
    throw error("TypeError", "cannot divide {} by {}: only one of them is signed", describe(a),
                describe(b))
        .help(kp::format("give both the same signedness, as in `{}.to(tl.{})`",
                         code_of(source_of(left_is_literal ? b : a)),
                         name_of(left_is_literal ? left : right)));
  }
  return promote_integers(left, right);
}

Tile convert_operand(Emitter& emitter, const Operand& operand, ScalarType to,
                     const Operand& other) {
  if (const auto* tile = std::get_if<Tile>(&operand)) return cast(emitter, *tile, {to});
  const Literal& literal = std::get<Literal>(operand);
  if (is_integer(to) && !literal.fits(to)) {
    throw error("ValueError", "{} is out of range for {}, the type that it takes from {}",
                describe(literal), name_of(to), quoted(source_of(other), "the other operand"))
        .help(kp::format("{} holds {} to {}; convert first, as in `{}.to(tl.{})`", name_of(to),
                         smallest_value(to), largest_value(to), code_of(source_of(other)),
                         name_of(literal.type == U32 ? I64 : literal.type)))
        .at(literal.source);
  }
  return constant(emitter, literal, {{to}});
}

}  // namespace

Tile constant(Emitter& emitter, const Literal& literal, const ir::Type& type) {
  const Bits bits = simd::scalar::convert(literal.storage(), type.element.scalar, literal.bits);
  return {emitter.builder.constant(type, bits), type, literal.source};
}

Tile zeros(Emitter& emitter, const ir::Type& type) {
  if (!type.element.is_pointer()) return {emitter.builder.constant(type, 0), type};
  return stretch(emitter, reinterpret(emitter, zeros(emitter, {{I64}}), type.element), type.shape);
}

Tile to_tile(Emitter& emitter, const Operand& operand) {
  if (const auto* tile = std::get_if<Tile>(&operand)) return *tile;
  return constant(emitter, std::get<Literal>(operand), type_of(operand));
}

Tile full(Emitter& emitter, const Operand& value, const ir::Type& type) {
  const auto* literal = std::get_if<Literal>(&value);
  if (literal == nullptr || type.element.is_pointer()) {
    const Tile tile = to_tile(emitter, value);
    if (tile.shape().element_count() != 1) {
      throw error("ValueError", "a tile is filled with one value, but got {}", describe(tile))
          .help("to repeat a tile, use `tl.broadcast_to`")
          .at(tile.source);
    }
    return stretch(emitter, cast(emitter, reshape(emitter, tile, {}), type.element), type.shape);
  }
  const ScalarType to = type.element.scalar;
  if (is_integer(to) && to != Bool && literal->bits != 0 && !literal->fits(to) &&
      !literal->fits(integer_type(bit_width(to), false))) {
    throw error("ValueError", "{} is not a value of {}", describe(*literal), name_of(to))
        .help(kp::format("{} holds the integers from {} to {}", name_of(to), smallest_value(to),
                         largest_value(to)))
        .at(literal->source);
  }
  return constant(emitter, *literal, type);
}

Tile cast(Emitter& emitter, const Tile& tile, ir::ElementType to,
          std::optional<Rounding> rounding) {
  if (tile.type.element == to) return tile;
  const bool narrows_float = tile.is_float() && !to.is_pointer() && is_float(to.scalar) &&
                             bit_width(to.scalar) < bit_width(tile.scalar());
  if (rounding && !narrows_float) {
    throw error("ValueError", "converting {} to {} takes no rounding mode", describe(tile),
                to_string(to))
        .help("`fp_downcast_rounding` is only for converting a float to a narrower float");
  }
  if (tile.is_pointer() || to.is_pointer()) return cast_with_pointer(emitter, tile, to);
  if (is_fp8(tile.scalar()) && is_integer(to.scalar)) {
    throw cannot_cast(tile, to).help("convert it with `.to(tl.float32)` first");
  }
  if (tile.is_integer() && is_fp8(to.scalar)) {
    throw cannot_cast(tile, to).help(
        "only floats convert to fp8: write `0.0` for `0`, or use `.to(tl.float32)` first");
  }
  if (to.scalar == Bool) {
    const Tile zero = zeros(emitter, tile.type);
    return retyped(tile, to, emitter.builder.compare(CompareOp::Ne, tile.id, zero.id));
  }
  const Rounding mode = rounding.value_or(Rounding::NearestEven);
  return retyped(tile, to, emitter.builder.convert(tile.id, to.scalar, mode));
}

Tile bitcast(Emitter& emitter, const Tile& tile, ir::ElementType to) {
  if (tile.is_pointer() || to.is_pointer()) return cast(emitter, tile, to);
  if (bit_width(tile.scalar()) != bit_width(to.scalar)) {
    throw error("TypeError", "cannot bitcast {} to {}: the widths are {} and {} bits",
                describe(tile), to_string(to), bit_width(tile.scalar()), bit_width(to.scalar))
        .help("bitcast to a type of the same width, then convert with `.to(...)`");
  }
  return reinterpret(emitter, tile, to);
}

ScalarType promote_integers(ScalarType a, ScalarType b) {
  if (bit_width(a) != bit_width(b)) return bit_width(a) > bit_width(b) ? a : b;
  return is_signed_integer(a) ? b : a;
}

std::pair<Tile, Tile> promote(Emitter& emitter, const Operand& a, const Operand& b,
                              Promotion promotion) {
  ScalarType type = common_type(a, b, promotion);
  if (promotion == Promotion::Division && (type == F16 || type == BF16)) type = F32;
  Tile left = convert_operand(emitter, a, type, b);
  Tile right = convert_operand(emitter, b, type, a);
  broadcast_together(emitter, {&left, &right});
  return {left, right};
}

}  // namespace kp::frontend
