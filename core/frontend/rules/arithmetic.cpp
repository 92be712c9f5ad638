#include "frontend/rules/arithmetic.h"

#include "frontend/rules/casts.h"
#include "frontend/rules/shapes.h"

namespace kp::frontend {
namespace {

using enum ScalarType;

bool is_pointer(const Operand& operand) { return type_of(operand).element.is_pointer(); }

Tile emit(Emitter& emitter, BinaryOp op, const Tile& a, const Tile& b) {
  return emitter.tile(emitter.builder.binary({op}, a.id, b.id));
}

std::pair<Tile, Tile> promote_numbers(Emitter& emitter, std::string_view user, const Operand& a,
                                      const Operand& b, Promotion promotion = Promotion::Ordinary) {
  require_number(user, a);
  require_number(user, b);
  return promote(emitter, a, b, promotion);
}

void require_integers(std::string_view user, const Operand& a, const Operand& b,
                      std::string_view advice) {
  for (const Operand* operand : {&a, &b}) {
    require_number(user, *operand);
    if (is_integer(type_of(*operand).element.scalar)) continue;
    throw error("TypeError", "{} needs integers, but got {}", user, describe(*operand))
        .help(std::string(advice))
        .at(source_of(*operand));
  }
}

/// Repeats the operation in 64 bits, and asserts that the narrow type holds the result.
void check_overflow(Emitter& emitter, BinaryOp op, std::string_view name, const Tile& a,
                    const Tile& b) {
  const ScalarType type = a.scalar();
  const Tile wide_a = cast(emitter, a, {I64});
  const Tile exact = emit(emitter, op, wide_a, cast(emitter, b, {I64}));
  const Tile low = compare(emitter, CompareOp::Ge, exact, Literal::of_int(smallest_value(type)));
  const Tile high =
      compare(emitter, CompareOp::Le, exact, Literal::of_unsigned(largest_value(type)));
  emitter.builder.assert_that(
      emit(emitter, BinaryOp::And, low, high).id,
      kp::format("{} overflow detected for operation {}", name_of(type), name));
}

struct RingOperator {
  BinaryOp op;
  std::string_view symbol;
  std::string_view name;
};

Tile apply(Emitter& emitter, const RingOperator& ring, const Operand& a, const Operand& b,
           Overflow overflow) {
  const auto [left, right] = promote_numbers(emitter, ring.symbol, a, b);
  if (overflow == Overflow::Checked && emitter.checks_overflow && left.is_integer() &&
      bit_width(left.scalar()) < 64) {
    check_overflow(emitter, ring.op, ring.name, left, right);
  }
  return emit(emitter, ring.op, left, right);
}

Tile pointer_offset(Emitter& emitter, const Operand& pointer, const Operand& offset) {
  if (is_pointer(offset)) {
    throw error("TypeError", "{} and {} are both pointers", describe(pointer), describe(offset))
        .help(
            "to combine the values that they point to, `tl.load` them; for the distance between "
            "them, convert both with `.to(tl.int64)`");
  }
  Tile tile = to_tile(emitter, offset);
  if (tile.is_float()) {
    throw error("TypeError", "a pointer's offset must be an integer, but got {}", describe(offset))
        .help(kp::format("`/` always gives a float, so divide offsets with `//`; to compute with "
                         "the values themselves, write `tl.load({})`",
                         text_of(source_of(pointer), "pointer")))
        .at(tile.source);
  }
  return tile;
}

Tile move_pointer(Emitter& emitter, Tile pointer, Tile offset) {
  if (offset.holds(Bool)) offset = cast(emitter, offset, {I32});
  broadcast_together(emitter, {&pointer, &offset});
  return emitter.like(pointer, emitter.builder.add_pointer(pointer.id, offset.id));
}

std::string_view symbol_of(BinaryOp op) {
  switch (op) {
    case BinaryOp::And: return "`&`";
    case BinaryOp::Or: return "`|`";
    case BinaryOp::Xor: return "`^`";
    case BinaryOp::Shl: return "`<<`";
    default: return "`>>`";
  }
}

void warn_of_wide_shift(Emitter& emitter, const Operand& value, const Operand& count) {
  const auto* literal = std::get_if<Literal>(&count);
  const int width = bit_width(type_of(value).element.scalar);
  if (literal == nullptr || literal->bits < static_cast<Bits>(width)) return;
  emitter.warn(error("UserWarning", "shifting {} by {} is undefined on a GPU, as it has {} bits",
                     describe(value), describe(count), width)
                   .help("widen it first, for example with `.to(tl.int64)`"));
}

}  // namespace

void require_number(std::string_view user, const Operand& operand) {
  if (!is_pointer(operand)) return;
  throw error("TypeError", "{} needs numbers, but {} is a pointer", user, describe(operand))
      .help(kp::format("read the values with `tl.load({})` first",
                       text_of(source_of(operand), "pointer")))
      .at(source_of(operand));
}

void require_boolean(std::string_view user, const Operand& operand) {
  if (type_of(operand).element == ir::ElementType{Bool}) return;
  throw error("TypeError", "{} must be boolean (int1), but got {}", user, describe(operand))
      .help(is_pointer(operand)
                ? "to test for an optional pointer, write `is None` or `is not None`"
                : kp::format("compare it with something, as in `{} != 0`",
                             code_of(source_of(operand))))
      .at(source_of(operand));
}

Tile add(Emitter& emitter, const Operand& a, const Operand& b, Overflow overflow) {
  if (is_pointer(a)) return move_pointer(emitter, std::get<Tile>(a), pointer_offset(emitter, a, b));
  if (is_pointer(b)) return add(emitter, b, a, overflow);
  return apply(emitter, {BinaryOp::Add, "`+`", "add"}, a, b, overflow);
}

Tile subtract(Emitter& emitter, const Operand& a, const Operand& b, Overflow overflow) {
  if (!is_pointer(a)) return apply(emitter, {BinaryOp::Sub, "`-`", "sub"}, a, b, overflow);
  const Tile offset = pointer_offset(emitter, a, b);
  Tile backwards = negate(emitter, offset);
  backwards.source = offset.source;
  return move_pointer(emitter, std::get<Tile>(a), backwards);
}

Tile multiply(Emitter& emitter, const Operand& a, const Operand& b, Overflow overflow) {
  return apply(emitter, {BinaryOp::Mul, "`*`", "mul"}, a, b, overflow);
}

Tile true_divide(Emitter& emitter, const Operand& a, const Operand& b) {
  auto [left, right] = promote_numbers(emitter, "`/`", a, b, Promotion::Division);
  if (left.is_integer()) {
    left = cast(emitter, left, {F32});
    right = cast(emitter, right, {F32});
  }
  return emit(emitter, BinaryOp::Div, left, right);
}

Tile integer_divide(Emitter& emitter, const Operand& a, const Operand& b) {
  require_integers("`//`", a, b, "for floats, write `tl.floor(a / b)`");
  const auto [left, right] = promote(emitter, a, b, Promotion::Division);
  return emit(emitter, BinaryOp::Div, left, right);
}

Tile remainder(Emitter& emitter, const Operand& a, const Operand& b) {
  const auto [left, right] = promote_numbers(emitter, "`%`", a, b, Promotion::Division);
  return emit(emitter, BinaryOp::Rem, left, right);
}

Tile bitwise(Emitter& emitter, BinaryOp op, const Operand& a, const Operand& b) {
  require_integers(symbol_of(op), a, b,
                   "put comparisons in parentheses, as in `(a < b) & (c < d)`; to reach a "
                   "float's bits, use `.to(tl.int32, bitcast=True)`");
  const auto [left, right] = promote(emitter, a, b);
  if (op == BinaryOp::Shl || op == BinaryOp::Shr) warn_of_wide_shift(emitter, a, b);
  if (op != BinaryOp::Shr) return emit(emitter, op, left, right);

  // The first run-time operand chooses the kind of shift, whatever the promoted type.
  const ScalarType chooser = type_of(std::holds_alternative<Tile>(a) ? a : b).element.scalar;
  const ir::ElementType type{integer_type(bit_width(left.scalar()), is_signed_integer(chooser))};
  const Tile value = cast(emitter, left, type);
  return cast(emitter, emit(emitter, op, value, cast(emitter, right, type)), left.type.element);
}

Tile compare(Emitter& emitter, CompareOp op, const Operand& a, const Operand& b) {
  const Tile first = to_tile(emitter, a);
  const auto [left, right] = promote_numbers(emitter, "a comparison", first, to_tile(emitter, b));
  return emitter.tile(emitter.builder.compare(op, left.id, right.id));
}

Tile negate(Emitter& emitter, const Tile& tile) {
  require_number("`-`", tile);
  return subtract(emitter, zeros(emitter, {tile.type.element}), tile, Overflow::Checked);
}

Tile invert(Emitter& emitter, const Tile& tile) {
  require_integers("`~`", tile, tile, "to negate a float, write `-x`");
  return emitter.tile(emitter.builder.unary({UnaryOp::Not}, tile.id));
}

Tile where(Emitter& emitter, const Operand& condition, const Operand& a, const Operand& b) {
  Tile choice = to_tile(emitter, condition);
  if (!choice.holds(Bool)) {
    emitter.warn(error("UserWarning", "the condition of tl.where should be boolean, but got {}",
                       describe(condition))
                     .help(kp::format("write `{} != 0`", code_of(choice.source))));
    choice = cast(emitter, choice, {Bool});
  }
  const bool has_pointer = is_pointer(a) || is_pointer(b);
  if (has_pointer && type_of(a).element != type_of(b).element) {
    throw error("TypeError", "tl.where cannot choose between {} and {}", describe(a), describe(b))
        .help("both must be numbers, or both pointers of one type");
  }
  auto [left, right] =
      has_pointer ? std::pair(std::get<Tile>(a), std::get<Tile>(b)) : promote(emitter, a, b);
  broadcast_together(emitter, {&choice, &left, &right});
  return emitter.like(left, emitter.builder.select(choice.id, left.id, right.id));
}

Tile logical(Emitter& emitter, BinaryOp op, const Operand& a, const Operand& b) {
  const char* user = op == BinaryOp::And ? "each side of `and`" : "each side of `or`";
  require_boolean(user, a);
  require_boolean(user, b);
  return bitwise(emitter, op, a, b);
}

Tile logical_not(Emitter& emitter, const Tile& tile) {
  require_boolean("the operand of `not`", tile);
  return invert(emitter, tile);
}

}  // namespace kp::frontend
