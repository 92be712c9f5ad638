#include <algorithm>

#include "frontend/rules/arithmetic.h"
#include "frontend/rules/casts.h"
#include "frontend/values/builtin.h"
#include "frontend/values/composite.h"
#include "frontend/values/constexpr.h"
#include "frontend/values/dtype.h"
#include "frontend/walker/globals.h"
#include "frontend/walker/walker.h"
#include "python/builtins/format_spec.h"
#include "python/exceptions.h"
#include "python/module.h"
#include "python/numbers.h"
#include "python/operations.h"

namespace kp::frontend {
namespace {

using namespace py::literals;
using py::Value;
using syntax::ExprKind;

Value constant_value(const syntax::Constant& constant) {
  switch (constant.value) {
    case syntax::Constant::Value::None: return py::None;
    case syntax::Constant::Value::True: return true;
    case syntax::Constant::Value::False: return false;
    case syntax::Constant::Value::Ellipsis: break;
  }
  return py::Ellipsis;
}

Value integer_value(const syntax::IntLiteral& literal) {
  if (literal.big_digits.empty()) return literal.value;
  return py::parse_integer(literal.big_digits, literal.base);
}

/// A result takes over the source of an operand, which only helps until the user names it.
void forget_sources(const Value& value) {
  if (auto* tile = value.as<TileObject>()) tile->forget_source();
  if (auto* tuple = value.as<py::Tuple>()) {
    for (const Value& member : tuple->items()) {
      if (auto* tile = member.as<TileObject>()) tile->forget_source();
    }
  }
}

/// Whether `.value` on it asks for what a `tl.constexpr` wraps.
bool is_plain_constant(const Value& value) {
  return !py::find_attr(value, "value"_n) && value.as<TileObject>() == nullptr &&
         value.as<py::Module>() == nullptr && !is_aggregate(value);
}

bool is_tile_attribute(py::Name name) {
  return name == "to"_n || name == "cast"_n || name == "dtype"_n;
}

/// For example `BLOCK.to(tl.int64)`, or `bias.dtype` where `bias` is None.
Error constant_is_no_tile(const Value& constant, py::Name attribute, Span source) {
  return error("AttributeError", "{} is a constant, and has no `.{}`", describe_value(constant),
               attribute)
      .help(
          constant.is_none()
              ? kp::format("put this code under `if {} is not None:`", code_of(source))
              : kp::format("make it a run-time scalar with `tl.cast({}, dtype)`", code_of(source)));
}

bool is_static_assert(const Value& callee, const syntax::Call& call) {
  return call.callee->span.text().ends_with("static_assert") &&
         callee.is(py::import_from("triton.language.core", "static_assert"_n));
}

/// How kernels spell the function of this name, or empty if they have none.
std::string kernel_spelling(py::Name name) {
  const Value member = py::find_attr(py::import_module("triton.language"), name);
  if (member && member.as<Builtin>() != nullptr) return kp::format("`tl.{}`", name);
  if (!py::find_attr(py::import_module("triton.language.extra.libdevice"), name)) return "";
  return kp::format("`libdevice.{}`, after `from triton.language.extra import libdevice`", name);
}

void reject_libdevice_name(const Value& object, py::Name name) {
  const auto* module = object.as<py::Module>();
  if (module == nullptr || module->name() != "triton.language" || py::find_attr(object, name)) {
    return;
  }
  if (const std::string spelling = kernel_spelling(name); !spelling.empty()) {
    throw error("AttributeError", "Triton has no `tl.{}`", name).help("write " + spelling);
  }
}

/// For example `x.shape[0]`, where `x` is a tensor argument.
void reject_axis_of_scalar(const syntax::Expr& subscripted, const Value& object,
                           const Value& index) {
  const auto* attribute = subscripted.try_as<syntax::Attribute>();
  auto* shape = object.as<py::Tuple>();
  if (attribute == nullptr || attribute->name.text != "shape" || shape == nullptr ||
      shape->size() > 0 || !py::is_integer(index)) {
    return;
  }
  throw error("IndexError", "{} is a single pointer or number, so its shape is empty",
              quoted(attribute->object->span))
      .help("a tensor arrives as a pointer to its first element: pass its sizes as arguments");
}

/// Whether `function`, an attribute of `owner`, computes on the host only.
bool is_host_function(const Value& owner, const Value& function) {
  const auto* module = owner.as<py::Module>();
  if (module == nullptr || function.as<JitFunction>() != nullptr ||
      function.as<Builtin>() != nullptr) {
    return false;
  }
  const std::string package = module->name().substr(0, module->name().find('.'));
  return package == "torch" || package == "numpy" || package == "math";
}

/// A host function may take constants, and a few accept anything. The rest fail on a tile, in words
/// that make no sense in a kernel.
Value call_host_function(const syntax::Attribute& callee, const Value& function,
                         const py::Args& args) {
  try {
    return py::call(function, args);
  } catch (const Error& failure) {
    if (!py::matches(failure, "Exception") || tiles_in(py::Tuple::of(args.all())).empty()) throw;
  }
  const std::string spelling = kernel_spelling(py::Name(callee.name.text));
  throw error("TypeError", "{} cannot take a run-time value: only `tl` functions run in kernels",
              quoted(callee.span))
      .help(spelling.empty() ? "build it from operators and the functions of `tl`"
                             : "write " + spelling);
}

constexpr std::string_view kPrinting = "triton.language._printing";

/// An f-string's text, or its pieces if run-time values are among them.
Value join_formatted(const Value& parts) {
  const auto is_text = [](const Value& part) { return part.as<py::Str>() != nullptr; };
  if (std::ranges::all_of(*py::sequence_items(parts), is_text)) {
    return py::call_method("", "join"_n, {parts});
  }
  return py::call(py::import_from(kPrinting, "Pieces"_n), {parts});
}

}  // namespace

Value Walker::evaluate(const syntax::Expr& expression) {
  const py::RecursionGuard guard;
  std::vector<Compilation::Note>& notes = compilation_.notes;
  const size_t first_note = notes.size();
  Value value = compute(expression);
  // The members of a display stay noted, since they are the operands of whatever takes it.
  if (!expression.is<syntax::Tuple>() && !expression.is<syntax::ListDisplay>()) {
    notes.resize(first_note);
    forget_sources(value);
  }
  notes.push_back({value, expression.span});
  compilation_.first_operand = first_note;
  return value;
}

Value Walker::compute(const syntax::Expr& expression) {
  using namespace syntax;
  switch (expression.kind) {
    case ExprKind::Name: return evaluate_name(expression.as<Name>());
    case ExprKind::Constant: return constant_value(expression.as<Constant>());
    case ExprKind::IntLiteral: return integer_value(expression.as<IntLiteral>());
    case ExprKind::FloatLiteral:
      if (expression.as<FloatLiteral>().is_imaginary) break;
      return expression.as<FloatLiteral>().value;
    case ExprKind::StringLiteral: return py::Name(expression.as<StringLiteral>().value).value();
    case ExprKind::FString: return join_formatted(evaluate_items(expression.as<FString>().parts));
    case ExprKind::FormattedValue: return evaluate_format(expression.as<FormattedValue>());
    case ExprKind::Tuple: return evaluate_items(expression.as<Tuple>().items);
    case ExprKind::ListDisplay: return evaluate_items(expression.as<ListDisplay>().items);
    case ExprKind::Comprehension: return evaluate_comprehension(expression.as<Comprehension>());
    case ExprKind::Unary: return evaluate_unary(expression.as<Unary>());
    case ExprKind::Binary: {
      const auto& binary = expression.as<Binary>();
      return evaluate_binary(binary.span, *binary.left, binary.op, *binary.right);
    }
    case ExprKind::BoolOp: return evaluate_logical(expression.as<BoolOp>());
    case ExprKind::Compare: return evaluate_comparison(expression.as<Compare>());
    case ExprKind::Conditional: return evaluate_conditional(expression.as<Conditional>());
    case ExprKind::Attribute: return evaluate_attribute(expression.as<Attribute>());
    case ExprKind::Subscript: return evaluate_subscript(expression.as<Subscript>());
    case ExprKind::Slice: {
      const auto part = [&](const Expr* bound) { return bound ? evaluate(*bound) : py::None; };
      const Value start = part(expression.as<Slice>().start);
      const Value stop = part(expression.as<Slice>().stop);
      return py::make<py::Slice>(start, stop, part(expression.as<Slice>().step));
    }
    case ExprKind::Call: return evaluate_call(expression.as<Call>());
    default: break;
  }
  throw not_in_kernels(kp::format("this {}", syntax::describe(expression)), expression.span,
                       expression.is<Lambda>()    ? "define a `@triton.jit` function outside"
                       : expression.is<Starred>() ? "join tuples with `+`"
                                                  : "compute it on the host, or in a "
                                                    "`@triton.constexpr_function`");
}

Value Walker::operate(Span span, size_t first_note, FunctionRef<Value()> operation) {
  focus(span);
  compilation_.first_operand = first_note;
  return to_kernel_value(operation());
}

Value Walker::evaluate_name(const syntax::Name& name) {
  const Variable* variable = locals().find(name.id);
  if (variable != nullptr && variable->value) {
    if (compilation_.on_variable) compilation_.on_variable(name.span, variable->value);
    return variable->value;
  }
  focus(name.span);
  if (variable != nullptr && variable->last_count) {
    compilation_.warn(variable->loss_error().note("here it keeps its last value, as in Python"));
    return variable->last_count;
  }
  if (variable != nullptr) throw variable->loss_error();
  return read_global(compilation_, function_.function(), name.id, locals());
}

Value Walker::evaluate_items(syntax::Exprs items) {
  std::vector<Value> values;
  for (const syntax::Expr* item : items) values.push_back(evaluate(*item));
  return py::Tuple::of(values);
}

Value Walker::evaluate_comprehension(const syntax::Comprehension& expression) {
  const syntax::ForClause& clause = expression.clauses[0];
  const Value iterable = evaluate(*clause.iterable);
  auto* items = iterable.as<py::Tuple>();
  if (items == nullptr || expression.form != syntax::Comprehension::Form::List ||
      expression.clauses.size() > 1 || !clause.conditions.empty()) {
    throw not_in_kernels(
        "this kind of comprehension", expression.span,
        "only `[f(x) for x in items]` over a tuple is; otherwise grow a tuple with "
        "`+` in a `tl.static_range` loop");
  }
  Scope outer = locals();
  std::vector<Value> results;
  for (const Value& item : items->items()) {
    compilation_.count_step();
    assign(*clause.target, item);
    results.push_back(evaluate(*expression.element));
  }
  locals() = std::move(outer);
  return py::Tuple::of(results);
}

Value Walker::evaluate_format(const syntax::FormattedValue& expression) {
  Value value = evaluate(*expression.value);
  focus(expression.span);
  if (auto* tile = value.as<TileObject>()) {
    if (py::truthy(py::call(py::import_from(kPrinting, "is_interpreted"_n)))) return value;
    throw not_a_constant("each value in an f-string", *tile)
        .help("print run-time values with `tl.device_print(\"label\", value)`");
  }
  if (expression.conversion != 0) value = py::convert_to_text(value, expression.conversion);
  return py::format_value(value, expression.spec ? py::str(evaluate(*expression.spec)) : "");
}

Value Walker::evaluate_unary(const syntax::Unary& expression) {
  const size_t first_note = compilation_.notes.size();
  const Value operand = evaluate(*expression.operand);
  return operate(expression.span, first_note, [&] {
    auto* object = operand.as<TileObject>();
    return object != nullptr && expression.op == py::UnaryOperator::Not
               ? wrap(logical_not(compilation_, object->tile()))
               : py::unary_op(expression.op, operand);
  });
}

Value Walker::evaluate_binary(Span span, const syntax::Expr& left, py::BinaryOperator op,
                              const syntax::Expr& right) {
  const size_t first_note = compilation_.notes.size();
  const Value a = evaluate(left);
  const Value b = evaluate(right);
  return operate(span, first_note, [&] {
    if (a.is_none() || b.is_none())
      throw not_an_operand(kp::format("`{}`", spelling(op)), py::None);
    return py::binary_op(op, a, b);
  });
}

Value Walker::evaluate_logical(const syntax::BoolOp& expression) {
  std::optional<Tile> combined;
  Value value;
  for (const syntax::Expr* operand : expression.operands) {
    value = evaluate(*operand);
    focus(expression.span);
    auto* object = value.as<TileObject>();
    if (object == nullptr) {
      if (py::truthy(value) != expression.is_and) return value;
      continue;
    }
    const Tile tile = object->tile();
    if (tile.rank() > 0) {
      compilation_.warn(
          error("UserWarning", "`{}` on tiles is deprecated", expression.is_and ? "and" : "or")
              .help(kp::format("write `(a) {} (b)`", expression.is_and ? "&" : "|")));
    }
    const BinaryOp op = expression.is_and ? BinaryOp::And : BinaryOp::Or;
    combined = combined ? logical(compilation_, op, *combined, tile) : tile;
  }
  return combined ? wrap(*combined) : value;
}

Value Walker::evaluate_comparison(const syntax::Compare& expression) {
  if (expression.comparisons.size() > 1) {
    throw not_in_kernels("a chain of comparisons", expression.span,
                         "write `(a < b) & (b < c)`; the parentheses matter, since `&` and `|` "
                         "bind more tightly than comparisons");
  }
  const auto& [op, right] = expression.comparisons[0];
  if (op == py::CompareOperator::In || op == py::CompareOperator::NotIn) {
    throw not_in_kernels(kp::format("`{}`", spelling(op)), expression.span,
                         "compare with each value, as in `x == a or x == b`");
  }
  const size_t first_note = compilation_.notes.size();
  const Value a = evaluate(*expression.left);
  const Value b = evaluate(*right);
  return operate(expression.span, first_note, [&] { return py::compare_op(op, a, b); });
}

Value Walker::evaluate_attribute(const syntax::Attribute& expression) {
  const size_t first_note = compilation_.notes.size();
  const Value object = evaluate(*expression.object);
  const py::Name name(expression.name.text);
  return operate(expression.span, first_note, [&] {
    if (name == "value"_n && is_plain_constant(object)) return object;
    if (name == "type"_n && !object.is_object()) {
      return py::call(py::import_from("triton.language.core", "constexpr_type"_n), {object});
    }
    reject_libdevice_name(object, name);
    if (object.is_object() || !is_tile_attribute(name)) return py::get_attr(object, name);
    if (!compilation_.has_specialized_one || !object.is(1)) {
      throw constant_is_no_tile(object, name, expression.object->span);
    }
    return py::get_attr(unspecialize(quoted(expression.object->span)), name);
  });
}

Value Walker::evaluate_subscript(const syntax::Subscript& expression) {
  const size_t first_note = compilation_.notes.size();
  const Value object = evaluate(*expression.object);
  const Value index = evaluate(*expression.index);
  return operate(expression.span, first_note, [&] {
    auto* tile = index.as<TileObject>();
    if (tile != nullptr && object.as<py::Tuple>() != nullptr) {
      throw not_a_constant("the index of a tuple", *tile)
          .help("loop with `tl.static_range`, whose counter is a constant");
    }
    reject_axis_of_scalar(*expression.object, object, index);
    return py::get_item(object, index);
  });
}

Value Walker::evaluate_call(const syntax::Call& expression) {
  const size_t first_note = compilation_.notes.size();
  // Unlike `evaluate`, this leaves the object of a method noted.
  const Value callee = compute(*expression.callee);
  std::vector<Value> arguments;
  for (const syntax::Expr* argument : expression.arguments) {
    const auto* starred = argument->try_as<syntax::Starred>();
    if (starred == nullptr) {
      arguments.push_back(evaluate(*argument));
      // The message of an assertion that holds need not be valid.
      if (arguments[0].is(true) && is_static_assert(callee, expression)) return py::None;
      continue;
    }
    const Value items = evaluate(*starred->value);
    focus(starred->span);
    for (Value& item : py::to_vector(items)) arguments.push_back(std::move(item));
  }
  std::vector<py::Name> keywords;
  for (const auto& [name, value] : expression.keywords) {
    if (name.empty()) throw not_in_kernels("`**`", value->span, "name each keyword argument");
    keywords.emplace_back(name.text);
    arguments.push_back(evaluate(*value));
  }
  return operate(expression.span, first_note, [&] {
    const py::Args args(arguments, keywords);
    const auto* attribute = expression.callee->try_as<syntax::Attribute>();
    if (attribute != nullptr && is_host_function(compilation_.notes[first_note].value, callee)) {
      return call_host_function(*attribute, callee, args);
    }
    return py::call(callee, args);
  });
}

Value Walker::unspecialize(std::string_view name) {
  compilation_.warn(
      error("UserWarning",
            "real Triton rejects this: {} equals 1, so the launch makes it a constant", name)
          .help("list the parameter in `@triton.jit(do_not_specialize=[...])`"));
  return wrap(to_tile(compilation_, Literal::of_int(1)));
}

}  // namespace kp::frontend
