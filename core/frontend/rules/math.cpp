#include "frontend/rules/math.h"

#include <algorithm>
#include <functional>

#include "frontend/rules/arithmetic.h"
#include "frontend/rules/casts.h"
#include "frontend/rules/shapes.h"
#include "simd/libdevice.h"

namespace kp::frontend {
namespace {

using enum ScalarType;

std::string conversion_advice(const Tile& tile, ScalarType to) {
  return kp::format("convert it first: `{}.to(tl.{})`", code_of(tile.source), name_of(to));
}

void require_type(std::string_view name, const Tile& tile,
                  std::initializer_list<ScalarType> allowed) {
  require_number(name, tile);
  if (std::find(allowed.begin(), allowed.end(), tile.scalar()) != allowed.end()) return;
  std::vector<std::string_view> names;
  for (const ScalarType type : allowed) names.push_back(name_of(type));
  throw error("TypeError", "{} takes {}, but got {}", name, kp::join(names, " or "), describe(tile))
      .help(conversion_advice(tile, *allowed.begin()))
      .at(tile.source);
}

void require_float(std::string_view name, const Tile& tile, std::string_view alternative) {
  require_number(name, tile);
  if (tile.is_float()) return;
  throw error("TypeError", "{} takes floats, but got {}", name, describe(tile))
      .help(kp::format("for integers, write `{}`", alternative))
      .at(tile.source);
}

Tile widen_bfloat(Emitter& emitter, const Tile& tile) {
  return tile.holds(BF16) ? cast(emitter, tile, {F32}) : tile;
}

Tile promote_and_apply(Emitter& emitter, ir::BinaryAttr function, const Tile& a, const Tile& b) {
  const auto [left, right] = promote(emitter, a, b);
  return emitter.tile(emitter.builder.binary(function, left.id, right.id));
}

const simd::LibdeviceFunction* find_overload(std::string_view name, const Tiles& arguments) {
  for (const simd::LibdeviceFunction& function : simd::libdevice_functions()) {
    if (function.name == name &&
        std::equal(arguments.begin(), arguments.end(), function.parameters.begin(),
                   function.parameters.begin() + function.arity, std::mem_fn(&Tile::holds))) {
      return &function;
    }
  }
  return nullptr;
}

Tiles promote_all(Emitter& emitter, std::string_view user, Tiles tiles) {
  for (Tile& a : tiles) {
    require_number(user, a);
    for (Tile& b : std::span(tiles.data(), &a)) std::tie(a, b) = promote(emitter, a, b);
  }
  return tiles;
}

Error no_overload(std::string_view name, const Tiles& arguments) {
  std::vector<std::string> given;
  for (const Tile& argument : arguments) given.push_back(to_string(argument.type.element));
  std::vector<std::string> overloads;
  for (const simd::LibdeviceFunction& function : simd::libdevice_functions()) {
    if (function.name != name) continue;
    std::vector<std::string_view> types;
    for (int i = 0; i < function.arity; ++i) types.push_back(name_of(function.parameters[i]));
    overloads.push_back(kp::format("({})", kp::join(types)));
  }
  return error("TypeError", "libdevice.{} takes {}, but got ({})", name,
               kp::join(overloads, " or "), kp::join(given))
      .help("convert the arguments with `.to(...)`");
}

}  // namespace

Tile math_function(Emitter& emitter, std::string_view name, ir::UnaryAttr function, const Tile& x) {
  if (function.precise) {
    require_type(name, x, {F32});
  } else {
    require_type(name, x, {F32, F64});
  }
  return emitter.tile(emitter.builder.unary(function, x.id));
}

Tile absolute(Emitter& emitter, const Tile& x) {
  require_number("tl.abs", x);
  if (is_unsigned_integer(x.scalar())) return x;
  return emitter.tile(emitter.builder.unary({UnaryOp::Abs}, x.id));
}

Tile extremum(Emitter& emitter, std::string_view name, BinaryOp op, const Tile& a, const Tile& b) {
  require_number(name, a);
  require_number(name, b);
  if (a.is_integer() && b.is_integer()) {
    op = op == BinaryOp::Min || op == BinaryOp::MinPropagateNan ? BinaryOp::Min : BinaryOp::Max;
  }
  const Tile left = widen_bfloat(emitter, a);
  return promote_and_apply(emitter, {op}, left, widen_bfloat(emitter, b));
}

Tile clamp(Emitter& emitter, const Tile& x, const Tile& low, const Tile& high, bool propagate_nan) {
  if (!low.is_float() && !high.is_float()) {
    require_float("tl.clamp", x, "tl.minimum(tl.maximum(x, low), high)");
  }
  require_number("tl.clamp", low);
  require_number("tl.clamp", high);
  const Tile wide_low = widen_bfloat(emitter, low);
  const auto [floor, ceiling] = promote(emitter, wide_low, widen_bfloat(emitter, high));
  const BinaryOp max = propagate_nan ? BinaryOp::MaxPropagateNan : BinaryOp::Max;
  const BinaryOp min = propagate_nan ? BinaryOp::MinPropagateNan : BinaryOp::Min;
  return extremum(emitter, "tl.clamp", min, extremum(emitter, "tl.clamp", max, x, floor), ceiling);
}

Tile fused_multiply_add(Emitter& emitter, const Tile& a, const Tile& b, const Tile& c) {
  const Tiles operands = promote_all(emitter, "tl.fma", {a, b, c});
  require_float("tl.fma", operands[0], "x * y + z");
  return emitter.tile(emitter.builder.fma(operands[0].id, operands[1].id, operands[2].id));
}

Tile float_divide(Emitter& emitter, const Tile& a, const Tile& b) {
  require_float("tl.fdiv", a, "x / y");
  require_float("tl.fdiv", b, "x / y");
  if (a.scalar() != b.scalar()) {
    throw error("TypeError", "tl.fdiv needs one float type, but got {} and {}", describe(a),
                describe(b))
        .help("write `x / y`, which promotes its operands");
  }
  return promote_and_apply(emitter, {BinaryOp::Div}, a, b);
}

Tile precise_divide(Emitter& emitter, const Operand& a, const Operand& b) {
  for (const Operand* operand : {&a, &b}) {
    if (const auto* tile = std::get_if<Tile>(operand)) require_type("tl.div_rn", *tile, {F32});
  }
  const auto [left, right] = promote(emitter, a, b);
  require_type("tl.div_rn", left, {F32});
  return promote_and_apply(emitter, {BinaryOp::Div, true}, left, right);
}

Tile multiply_high(Emitter& emitter, const Tile& a, const Tile& b) {
  for (const Tile* tile : {&a, &b}) require_type("tl.umulhi", *tile, {U32, I32, U64, I64});
  return promote_and_apply(emitter, {BinaryOp::MulHigh}, a, b);
}

Tile call_libdevice(Emitter& emitter, std::string_view name, Tiles arguments) {
  const simd::LibdeviceFunction* function = find_overload(name, arguments);
  if (function == nullptr) {
    // Older versions of Triton promoted the arguments to one type.
    Error mismatch = no_overload(name, arguments);
    arguments = promote_all(emitter, "libdevice", std::move(arguments));
    function = find_overload(name, arguments);
    if (function == nullptr) throw mismatch;
    emitter.warn(std::move(mismatch).note("Triton 3.6 rejects this; here they are promoted"));
  }
  broadcast_together(emitter, arguments);
  const Tile result = emitter.tile(emitter.builder.call_extern(
      std::string(function->symbol), ids_of(arguments), function->result));
  const bool is_test = name.starts_with("is") || name == "finitef";
  return is_test ? cast(emitter, result, {Bool}) : result;
}

}  // namespace kp::frontend
