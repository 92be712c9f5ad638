#include "frontend/rules/tile.h"

#include <algorithm>
#include <bit>
#include <cctype>
#include <cmath>
#include <limits>

namespace kp::frontend {
namespace {

constexpr size_t kLongestQuote = 48;

bool is_short(Span source) {
  return source.file != nullptr && source.text().size() <= kLongestQuote &&
         source.text().find('\n') == std::string_view::npos;
}

/// Whether an operator stands outside all brackets.
bool needs_parentheses(std::string_view code) {
  int depth = 0;
  return std::any_of(code.begin(), code.end(), [&](unsigned char c) {
    if (c == '(' || c == '[') ++depth;
    const bool is_inside = depth > 0;
    if (c == ')' || c == ']') --depth;
    return !is_inside && std::isalnum(c) == 0 && c != '_' && c != '.' && c < 0x80;
  });
}

}  // namespace

Literal Literal::of_bool(bool value) { return {ScalarType::Bool, value ? 1U : 0U}; }

Literal Literal::of_int(int64_t value) {
  if (value >= 0) return of_unsigned(value);
  return {value >= INT32_MIN ? ScalarType::I32 : ScalarType::I64, static_cast<Bits>(value)};
}

Literal Literal::of_unsigned(uint64_t value) {
  for (const ScalarType type : {ScalarType::I32, ScalarType::U32, ScalarType::I64}) {
    if (value <= largest_value(type)) return {type, value};
  }
  return {ScalarType::U64, value};
}

Literal Literal::of_float(double value) {
  using Single = std::numeric_limits<float>;
  const double size = std::abs(value);
  const bool is_single =
      size == 0 || !std::isfinite(size) || (size >= Single::min() && size <= Single::max());
  // Triton has no constant -0.
  return {is_single ? ScalarType::F32 : ScalarType::F64,
          size == 0 ? 0 : std::bit_cast<Bits>(value)};
}

ScalarType Literal::storage() const {
  if (is_float(type)) return ScalarType::F64;
  return type == ScalarType::U64 ? ScalarType::U64 : ScalarType::I64;
}

bool Literal::is_negative_integer() const {
  return is_signed_integer(type) && static_cast<int64_t>(bits) < 0;
}

bool Literal::fits(ScalarType integer) const {
  if (is_float(type)) return false;
  return is_negative_integer() ? static_cast<int64_t>(bits) >= smallest_value(integer)
                               : bits <= largest_value(integer);
}

ir::Type type_of(const Operand& operand) {
  if (const auto* tile = std::get_if<Tile>(&operand)) return tile->type;
  return {{std::get<Literal>(operand).type}};
}

Span source_of(const Operand& operand) {
  return std::visit([](const auto& value) { return value.source; }, operand);
}

std::vector<ir::ValueId> ids_of(const Tiles& tiles) {
  std::vector<ir::ValueId> ids;
  ids.reserve(tiles.size());
  for (const Tile& tile : tiles) ids.push_back(tile.id);
  return ids;
}

ir::Type lowered(ir::Type type) {
  if (type.element.is_pointer() && type.element.scalar == ScalarType::Bool) {
    type.element.scalar = ScalarType::I8;
  }
  return type;
}

int64_t smallest_value(ScalarType integer) {
  return is_signed_integer(integer) ? -static_cast<int64_t>(largest_value(integer)) - 1 : 0;
}

uint64_t largest_value(ScalarType integer) {
  return wrap_bits(~Bits{0}, integer) >> (is_signed_integer(integer) ? 1 : 0);
}

ScalarType integer_type(int bits, bool is_signed) {
  if (bits == 1) return ScalarType::Bool;
  const ScalarType narrowest = is_signed ? ScalarType::I8 : ScalarType::U8;
  return static_cast<ScalarType>(static_cast<int>(narrowest) +
                                 std::countr_zero(static_cast<unsigned>(bits / 8)));
}

std::string text_of(Span source, std::string_view fallback) {
  return std::string(is_short(source) ? source.text() : fallback);
}

std::string code_of(Span source, std::string_view fallback) {
  const std::string code = text_of(source, fallback);
  return needs_parentheses(code) ? kp::format("({})", code) : code;
}

std::string quoted(Span source, std::string_view fallback) {
  return is_short(source) ? kp::format("`{}`", source.text()) : std::string(fallback);
}

std::string to_string(const Literal& literal) {
  if (literal.type == ScalarType::Bool) return literal.bits != 0 ? "True" : "False";
  if (literal.is_negative_integer()) return kp::format("{}", static_cast<int64_t>(literal.bits));
  if (is_integer(literal.type)) return kp::format("{}", literal.bits);
  const std::string text = kp::format("{}", std::bit_cast<double>(literal.bits));
  return text.find_first_of(".en") == std::string::npos ? text + ".0" : text;
}

std::string describe(const Operand& operand) {
  if (const auto* tile = std::get_if<Tile>(&operand)) {
    return kp::format("{} ({})", quoted(tile->source, "a value"), to_string(tile->type));
  }
  const Literal& literal = std::get<Literal>(operand);
  std::string value = to_string(literal);
  if (!is_short(literal.source) || literal.source.text() == value) return value;
  return kp::format("{} ({})", quoted(literal.source), value);
}

}  // namespace kp::frontend
