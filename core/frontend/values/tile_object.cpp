#include "frontend/values/tile_object.h"

#include <algorithm>

#include "frontend/compilation.h"
#include "frontend/rules/arithmetic.h"
#include "frontend/rules/shapes.h"
#include "frontend/values/arguments.h"
#include "frontend/values/builtin.h"
#include "frontend/values/composite.h"
#include "frontend/values/dtype.h"
#include "frontend/values/window_object.h"
#include "python/function.h"
#include "python/module.h"
#include "python/numbers.h"
#include "support/spelling.h"

namespace kp::frontend {
namespace {

using namespace py::literals;
using py::Value;

/// The functions of `triton.language` that are methods too.
constexpr std::string_view kMethods[] = {
    "abs",          "argmax",     "argmin",      "associative_scan",
    "atomic_add",   "atomic_and", "atomic_cas",  "atomic_max",
    "atomic_min",   "atomic_or",  "atomic_xchg", "atomic_xor",
    "broadcast_to", "cast",       "cdiv",        "ceil",
    "cos",          "cumprod",    "cumsum",      "erf",
    "exp",          "exp2",       "expand_dims", "flip",
    "floor",        "gather",     "histogram",   "item",
    "log",          "log2",       "max",         "min",
    "permute",      "ravel",      "reduce",      "reduce_or",
    "reshape",      "rsqrt",      "sigmoid",     "sin",
    "softmax",      "sort",       "split",       "sqrt",
    "sqrt_rn",      "store",      "sum",         "trans",
    "view",         "xor_sum"};

/// What people bring from PyTorch, and what to write for it.
constexpr std::pair<std::string_view, std::string_view> kHabits[] = {
    {"float", "`x.to(tl.float32)`"},
    {"half", "`x.to(tl.float16)`"},
    {"int", "`x.to(tl.int32)`"},
    {"long", "`x.to(tl.int64)`"},
    {"mean", "`tl.sum(x, axis) / count`"},
    {"unsqueeze", "`x[:, None]` or `tl.expand_dims(x, axis)`"},
    {"transpose", "`tl.trans(x)`"},
    {"flatten", "`tl.ravel(x)`"},
    {"ndim", "`len(x.shape)`"},
    {"any", "`tl.max(x) != 0`"},
    {"all", "`tl.min(x) != 0`"},
    {"element_ty", "`x.dtype.element_ty`"}};

constexpr std::string_view kPointerAdvice =
    "a kernel gets only a pointer to a tensor's first element: pass its sizes and strides as "
    "arguments, and read it with `tl.load(pointer + offsets)`";

Tile apply(Emitter& emitter, py::BinaryOperator op, const Operand& a, const Operand& b) {
  using enum syntax::BinaryOperator;
  switch (op) {
    case Add: return add(emitter, a, b, Overflow::Checked);
    case Sub: return subtract(emitter, a, b, Overflow::Checked);
    case Mul: return multiply(emitter, a, b, Overflow::Checked);
    case TrueDiv: return true_divide(emitter, a, b);
    case FloorDiv: return integer_divide(emitter, a, b);
    case Mod: return remainder(emitter, a, b);
    case LShift: return bitwise(emitter, BinaryOp::Shl, a, b);
    case RShift: return bitwise(emitter, BinaryOp::Shr, a, b);
    case And: return bitwise(emitter, BinaryOp::And, a, b);
    case Or: return bitwise(emitter, BinaryOp::Or, a, b);
    case Xor: return bitwise(emitter, BinaryOp::Xor, a, b);
    case Pow:
      throw error("TypeError", "run-time values have no `**`")
          .help(
              "multiply, as in `x * x`, or use `tl.exp2(y)`, `tl.sqrt(x)` or "
              "`tl.extra.libdevice.pow(x, y)`");
    case MatMul: break;
  }
  throw error("TypeError", "tiles have no `@`").help("write `tl.dot(a, b)`");
}

Operand other_operand(std::string_view symbol, const Value& other) {
  if (std::optional<Operand> operand = as_operand(other)) return *operand;
  throw not_an_operand(kp::format("`{}`", symbol), other);
}

bool is_whole_axis(const Value& index) {
  const auto* slice = index.as<py::Slice>();
  return slice != nullptr && slice->start.is_none() && slice->stop.is_none() &&
         slice->step.is_none();
}

Error bad_subscript(const Tile& tile, const Value& index) {
  return error("TypeError", "{} can be subscripted only with `None` and `:`", describe(tile))
      .help(tile.is_pointer() && tile.rank() == 0
                ? kp::format("to read memory, write `tl.load({} + index)`", code_of(tile.source))
                : "pick elements with `tl.sum(tl.where(lanes == i, x, 0), axis)`, `tl.gather` or "
                  "`tl.split`, or load only the part that you need")
      .at(Compilation::current().source_of(index));
}

Literal integer_literal(const Value& integer) {
  const Value exact = py::to_index(integer);
  if (exact.is_small_int()) return Literal::of_int(exact.int_value());
  if (py::integer_sign(exact) > 0 && py::bit_length(exact) <= 64) {
    return Literal::of_unsigned(py::low_bits(exact));
  }
  throw error("ValueError", "{} does not fit any integer type", describe_value(integer))
      .help("the widest types are int64 and uint64; for a float, write `float(...)`")
      .at(Compilation::current().source_of(integer));
}

}  // namespace

py::Type TileObject::py_type = py::Type::native<TileObject>("triton.language.core.tensor", define);

TileObject::TileObject(const Tile& tile, Origin origin)
    : Object(py_type), tile_(tile), origin_(origin), compilation_(Compilation::current().serial) {}

void TileObject::define(py::Namespace& type) {
  type.property("dtype", [](TileObject& self) {
    return DType::of({self.tile_.type.element}, self.tile_.is_read_only);
  });
  type.property("type", [](TileObject& self) {
    py::Ref<DType> result = DType::of(self.tile_.type, self.tile_.is_read_only);
    if (result->is_block()) result->layout = Compilation::current().layouts.find(self.tile().id);
    return result;
  });
  type.property("shape", [](TileObject& self) { return shape_value(self.tile_.shape()); });
  type.property("numel", [](TileObject& self) { return self.tile_.shape().element_count(); });
  type.property("T", [](Tile self) {
    if (self.rank() > 2) {
      throw error("ValueError", "`.T` needs two axes, but got {}", describe(self))
          .help("`tl.trans` swaps the last two axes, and `tl.permute` takes any order");
    }
    return wrap(transpose(emitter(), self));
  });
  type.static_method("_method_names()", [] { return "to " + kp::join(kMethods, " "); });
  define_builtin(type, "logical_and(self, other)",
                 [](Tile a, Tile b) { return wrap(logical(emitter(), BinaryOp::And, a, b)); });
  define_builtin(type, "logical_or(self, other)",
                 [](Tile a, Tile b) { return wrap(logical(emitter(), BinaryOp::Or, a, b)); });
}

Tile TileObject::tile() {
  const Compilation& compilation = Compilation::current();
  if (compilation.serial != compilation_) {
    throw error("ValueError", "this tile belongs to a kernel that was compiled earlier")
        .help("a constexpr_function must not keep tiles");
  }
  Tile tile = tile_;
  if (const Span source = compilation.source_of(this); source.file != nullptr) tile.source = source;
  return tile;
}

Value TileObject::get_attr(py::Name name) {
  if (name == "to"_n) name = "cast"_n;
  if (!std::binary_search(std::begin(kMethods), std::end(kMethods), name.text())) {
    return Object::get_attr(name);
  }
  return py::make<py::BoundMethod>(py::import_from("triton.language", name), this);
}

Error TileObject::missing_attr(py::Name name) {
  Error failure = error("AttributeError", "{} has no attribute `{}`", describe_value(this), name);
  for (const auto& [habit, replacement] : kHabits) {
    if (name == habit) return std::move(failure).help(kp::format("write {}", replacement));
  }
  if (py::find_attr(py::import_module("triton.language"), name)) {
    return std::move(failure).help(kp::format("it is a function only: `tl.{}(...)`", name));
  }
  std::vector<std::string_view> names = {"dtype", "type", "shape", "numel", "to", "T"};
  names.insert(names.end(), std::begin(kMethods), std::end(kMethods));
  std::string advice = suggest_spelling(name.text(), names);
  if (advice.empty() && tile_.is_pointer()) advice = kPointerAdvice;
  return std::move(failure).help(std::move(advice));
}

Value TileObject::binary(py::BinaryOperator op, const Value& other, bool reflected) {
  if (is_aggregate(other)) return {};
  const Operand operand = other_operand(spelling(op), other);
  return wrap(reflected ? apply(emitter(), op, operand, tile())
                        : apply(emitter(), op, tile(), operand));
}

Value TileObject::unary(py::UnaryOperator op) {
  if (op == py::UnaryOperator::Plus) {
    throw error("TypeError", "run-time values have no unary `+`").help("leave it out");
  }
  return wrap(op == py::UnaryOperator::Minus ? negate(emitter(), tile())
                                             : invert(emitter(), tile()));
}

Value TileObject::compare(py::CompareOperator op, const Value& other) {
  if (other.is_none()) {
    throw error("TypeError", "{} cannot be compared with None", describe_value(this))
        .help("write `is None` or `is not None`");
  }
  constexpr CompareOp kOps[] = {CompareOp::Eq, CompareOp::Ne, CompareOp::Lt,
                                CompareOp::Le, CompareOp::Gt, CompareOp::Ge};
  const Operand operand = other_operand(spelling(op), other);
  return wrap(frontend::compare(emitter(), kOps[static_cast<int>(op)], tile(), operand));
}

Value TileObject::get_item(const Value& key) {
  const Tile original = tile();
  Tile result = original;
  int axis = 0;
  for (const Value& index : py::sequence_items(key).value_or(std::span(&key, 1))) {
    if (!index.is_none() && !is_whole_axis(index)) throw bad_subscript(original, index);
    if (index.is_none()) result = expand_dims(emitter(), result, std::min(axis, result.rank()));
    ++axis;
  }
  return wrap(result);
}

Value TileObject::iter() {
  throw error("TypeError", "{} cannot be taken apart", describe_value(this))
      .help("operate on the whole tile, or halve it with `tl.split`");
}

int64_t TileObject::len() {
  throw error("TypeError", "{} has no `len`", describe_value(this))
      .help(std::string(tile_.is_pointer() && tile_.rank() == 0 ? kPointerAdvice
                                                                : "write `x.shape[0]`"));
}

bool TileObject::truthy() { throw not_a_constant("this condition", *this); }

std::string TileObject::repr() {
  return DType::of({tile_.type.element})->str() + to_string(tile_.shape());
}

Value TileObject::to_index() { throw not_a_constant("an index", *this); }

Value TileObject::to_int() {
  throw not_a_constant("the argument of `int`", *this)
      .help(kp::format("write `{}.to(tl.int32)`", code_of(tile().source)));
}

double TileObject::to_float() {
  throw not_a_constant("the argument of `float` or of a `math` function", *this)
      .help(kp::format("convert with `{}.to(tl.float32)`, and compute with the functions of `tl`",
                       code_of(tile().source)));
}

Value wrap(const Tile& tile, Origin origin) {
  Compilation::current().count_step();
  return py::make<TileObject>(tile, origin);
}

Value wrap_tuple(const Tiles& tiles) {
  std::vector<Value> members;
  for (const Tile& tile : tiles) members.push_back(wrap(tile));
  return py::Tuple::of(members);
}

std::optional<Operand> as_operand(const Value& wrapped) {
  const Value& value = without_constexpr(wrapped);
  if (auto* object = value.as<TileObject>()) return object->tile();
  if (!py::is_number(value)) return std::nullopt;
  Literal literal = value.is_bool()         ? Literal::of_bool(value.bool_value())
                    : py::is_integer(value) ? integer_literal(value)
                                            : Literal::of_float(py::as_double(value));
  literal.source = Compilation::current().source_of(value);
  return literal;
}

std::string describe_value(const Value& value) {
  const Compilation* compilation = Compilation::active();
  if (compilation == nullptr) return py::repr(value);
  if (auto* object = value.as<TileObject>()) return describe(object->tile());
  const Span source = compilation->source_of(value);
  const std::string text = type_text(value);
  const std::string name = quoted(source, "");
  const bool is_literal =
      source.file != nullptr && (source.text() == text || source.text()[0] == '"');
  return name.empty() || is_literal ? text : kp::format("{} ({})", name, text);
}

Error not_an_operand(std::string_view user, const Value& value) {
  const Span source = Compilation::current().source_of(value);
  std::string advice;
  if (value.is_none()) {
    advice = kp::format(
        "put the code that uses an optional argument under `if {} is not None:`; a helper gives "
        "None if it has no `return`",
        code_of(source, "pointer"));
  } else if (value.as<py::Tuple>() != nullptr) {
    advice = "unpack the tuple, or look for a stray comma";
  } else if (value.as<WindowObject>() != nullptr) {
    advice = "move a block pointer with `tl.advance`, and read it with `tl.load`";
  }
  return error("TypeError", "{} needs a tile or a number, but got {}", user, describe_value(value))
      .help(std::move(advice))
      .at(source);
}

Error not_a_constant(std::string_view user, TileObject& value) {
  const Tile tile = value.tile();
  const std::string name = Compilation::current().builder.info(tile.id).name;
  std::string advice =
      "constants are literals, `tl.constexpr` parameters and variables, and arithmetic on those";
  if (value.origin() == Origin::Parameter && !tile.is_pointer()) {
    advice = kp::format("annotate the kernel's parameter: `{}: tl.constexpr`",
                        name.substr(0, name.find('.')));
  } else if (value.origin() == Origin::AssignedConstant) {
    advice = kp::format(
        "a plain assignment makes a run-time value: write `{0}: tl.constexpr = ...`, "
        "with a new name if `{0}` is already defined",
        name);
  } else if (value.origin() == Origin::ReturnedConstant) {
    advice =
        "a jit function, `tl.cdiv` too, returns run-time values: compute constants with operators, "
        "`triton.cdiv` or a `@triton.constexpr_function`";
  }
  return error("TypeError", "{} must be a constant, but {} is known only at run time", user,
               describe(tile))
      .help(std::move(advice))
      .at(tile.source);
}

}  // namespace kp::frontend
