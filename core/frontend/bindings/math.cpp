#include "frontend/rules/math.h"

#include "frontend/bindings/bindings.h"
#include "frontend/rules/arithmetic.h"
#include "frontend/rules/dot.h"
#include "python/module.h"
#include "simd/libdevice.h"

namespace kp::frontend {
namespace {

using namespace py::literals;
using py::Arg;
using py::Value;

struct MathFunction {
  std::string_view name;
  ir::UnaryAttr function;
};

constexpr MathFunction kMathFunctions[] = {
    {"ceil", {UnaryOp::Ceil}},      {"cos", {UnaryOp::Cos}},   {"erf", {UnaryOp::Erf}},
    {"exp", {UnaryOp::Exp}},        {"exp2", {UnaryOp::Exp2}}, {"floor", {UnaryOp::Floor}},
    {"log", {UnaryOp::Log}},        {"log2", {UnaryOp::Log2}}, {"rsqrt", {UnaryOp::Rsqrt}},
    {"sin", {UnaryOp::Sin}},        {"sqrt", {UnaryOp::Sqrt}}, {"sqrt_rn", {UnaryOp::Sqrt, true}},
    {"sigmoid", {UnaryOp::Sigmoid}}};

bool propagates_nan(Arg policy) {
  if (!policy) return false;
  const Value policies = py::import_from("triton.language.core", "PropagateNan"_n);
  if (py::isinstance(policy, policies)) return policy.is(py::get_attr(policies, "ALL"_n));
  throw error("TypeError", "`propagate_nan` cannot be {}", describe_value(policy))
      .help("write `tl.PropagateNan.ALL` or `tl.PropagateNan.NONE`");
}

ir::DotAttr dot_precision(const Choice& input_precision, std::optional<bool> allow_tf32) {
  using enum ir::DotAttr::Precision;
  // The bfloat16 splittings are about as exact as "tf32x3".
  constexpr ir::DotAttr::Precision kPrecisions[] = {Tf32, Tf32x3, Ieee, Tf32x3, Tf32x3};
  const auto index =
      input_precision.in_lower_case().among({"tf32", "tf32x3", "ieee", "bf16x3", "bf16x6"});
  if (index && allow_tf32) {
    throw error("ValueError", "tl.dot got both `input_precision` and `allow_tf32`")
        .help("`allow_tf32` is the older spelling: leave it out");
  }
  return {index ? kPrecisions[*index] : allow_tf32.value_or(true) ? Tf32 : Ieee};
}

/// Only Triton's compiler heeds it: full precision, in which products are summed here, meets any.
int32_t most_imprecise_sums(const Tile& a, const Tile& b, const std::optional<Count>& given) {
  if (!given || a.rank() == 0 || !is_fp8(a.scalar()) || !is_fp8(b.scalar())) return -1;
  const int32_t depth = a.shape()[a.rank() - 1];
  if (given->value >= 0 && given->value <= depth) return static_cast<int32_t>(given->value);
  throw error("ValueError", "`max_num_imprecise_acc` must be from 0 to K, which is {}, but is {}",
              depth, given->value)
      .help("leave it out to set no limit")
      .at(given->source);
}

Value dot_function(Tile a, Tile b, std::optional<Tile> accumulator, Choice input_precision,
                   std::optional<bool> allow_tf32, std::optional<Count> max_num_imprecise_acc,
                   std::optional<ir::ElementType> out_dtype) {
  ir::DotAttr attribute = dot_precision(input_precision, allow_tf32);
  attribute.most_imprecise_sums = most_imprecise_sums(a, b, max_num_imprecise_acc);
  return wrap(dot(emitter(), a, b, accumulator, attribute,
                  out_dtype ? std::optional(out_dtype->scalar) : std::nullopt));
}

void define_operators(py::Namespace& module) {
  using Operator = Tile (*)(Emitter&, const Operand&, const Operand&, Overflow);
  const auto define = [&](std::string_view name, Operator apply) {
    define_builtin(
        module, kp::format("{}(x, y, sanitize_overflow=True)", name),
        [apply](Operand x, Operand y, bool checked) {
          return wrap(apply(emitter(), x, y, checked ? Overflow::Checked : Overflow::Wraps));
        });
  };
  define("add", add);
  define("sub", subtract);
  define("mul", multiply);
  define_builtin(module, "where(condition, x, y)", [](Operand condition, Operand x, Operand y) {
    return wrap(where(emitter(), condition, x, y));
  });
}

void define_extrema(py::Namespace& module) {
  define_builtin(module, "minimum(x, y, propagate_nan=?)", [](Tile x, Tile y, Arg policy) {
    const BinaryOp op = propagates_nan(policy) ? BinaryOp::MinPropagateNan : BinaryOp::Min;
    return wrap(extremum(emitter(), "tl.minimum", op, x, y));
  });
  define_builtin(module, "maximum(x, y, propagate_nan=?)", [](Tile x, Tile y, Arg policy) {
    const BinaryOp op = propagates_nan(policy) ? BinaryOp::MaxPropagateNan : BinaryOp::Max;
    return wrap(extremum(emitter(), "tl.maximum", op, x, y));
  });
  define_builtin(module, "clamp(x, min, max, propagate_nan=?)",
                 [](Tile x, Tile low, Tile high, Arg policy) {
                   return wrap(clamp(emitter(), x, low, high, propagates_nan(policy)));
                 });
}

}  // namespace

void define_math_functions(py::Namespace& module) {
  define_operators(module);
  define_extrema(module);
  for (const MathFunction& entry : kMathFunctions) {
    define_builtin(module, kp::format("{}(x)", entry.name), [&entry](Tile x) {
      return wrap(math_function(emitter(), kp::format("tl.{}", entry.name), entry.function, x));
    });
  }
  define_builtin(module, "abs(x)", [](Tile x) { return wrap(absolute(emitter(), x)); });
  define_builtin(module, "fma(x, y, z)", [](Tile x, Tile y, Tile z) {
    return wrap(fused_multiply_add(emitter(), x, y, z));
  });
  // Triton does not heed `ieee_rounding` either.
  define_builtin(module, "fdiv(x, y, ieee_rounding=False)",
                 [](Tile x, Tile y, bool /*ieee*/) { return wrap(float_divide(emitter(), x, y)); });
  define_builtin(module, "div_rn(x, y)",
                 [](Operand x, Operand y) { return wrap(precise_divide(emitter(), x, y)); });
  define_builtin(module, "umulhi(x, y)",
                 [](Tile x, Tile y) { return wrap(multiply_high(emitter(), x, y)); });
  define_builtin(module,
                 "dot(input, other, acc=None, input_precision=None, allow_tf32=None, "
                 "max_num_imprecise_acc=None, out_dtype=?)",
                 dot_function);
}

void define_libdevice(py::Namespace& module) {
  for (const simd::LibdeviceFunction& overload : simd::libdevice_functions()) {
    define_builtin(module, kp::format("{}(*args)", overload.name), [&overload](Tiles arguments) {
      return wrap(call_libdevice(emitter(), overload.name, std::move(arguments)));
    });
  }
}

}  // namespace kp::frontend
