#include <algorithm>

#include "frontend/bindings/bindings.h"
#include "frontend/compilation.h"
#include "frontend/probes.h"
#include "frontend/rules/arithmetic.h"
#include "frontend/rules/casts.h"
#include "python/module.h"

namespace kp::frontend {
namespace {

using namespace py::literals;
using py::Arg;
using py::Value;

/// What stands between an element's index and its value.
std::string print_prefix(std::string label, bool has_values) {
  if (has_values && !label.ends_with(": ")) {
    if (label.ends_with(' ')) label.pop_back();
    label += ": ";
  }
  return label.size() > 2 && !label.starts_with(' ') ? " " + label : label;
}

void device_print(Arg label, Tiles values, bool hex) {
  const auto* text = label.as<py::Str>();
  if (text == nullptr || !text->is_ascii()) {
    throw error("TypeError", "a kernel's print must start with an ASCII string, but got {}",
                describe_value(label))
        .help("give a label first, as in `tl.device_print(\"x\", x)`")
        .at(Compilation::current().source_of(label));
  }
  const std::string prefix = print_prefix(text->text(), !values.empty());
  ir::Builder& builder = emitter().builder;
  if (values.size() <= 1) return builder.print({prefix, hex}, ids_of(values));
  // One op for each value, since their shapes may differ.
  for (size_t i = 0; i < values.size(); ++i) {
    builder.print({kp::format("{}(operand {}) ", prefix, i), hex}, {values[i].id});
  }
}

void mention_skipped_assertion(const Operand& condition) {
  const auto* literal = std::get_if<Literal>(&condition);
  if (literal != nullptr && literal->bits != 0) return;
  py::call(py::import_from("_interpreter", "notice"_n),
           {"assertions in kernels are skipped without debug mode, as on a GPU",
            "to check them, write `@triton.jit(debug=True)`"});
}

void device_assert(Operand condition, std::string_view message, std::optional<Tile> mask) {
  Emitter& target = emitter();
  if (!target.debug) return mention_skipped_assertion(condition);
  Tile holds = cast(target, to_tile(target, condition), {ScalarType::Bool});
  if (mask) holds = bitwise(target, BinaryOp::Or, holds, logical_not(target, *mask));
  target.builder.assert_that(holds.id, std::string(message));
}

void static_assert_function(Arg condition, Arg message) {
  if (auto* tile = condition.as<TileObject>()) {
    throw not_a_constant("the condition of tl.static_assert", *tile)
        .note("`tl.device_assert` checks run-time values");
  }
  const Span source = Compilation::current().source_of(condition);
  if (!condition.is_bool()) {
    throw error("TypeError", "tl.static_assert needs a bool, but got {}", describe_value(condition))
        .help("compare it with something")
        .at(source);
  }
  if (condition.bool_value()) return;
  const std::string text = py::str(message);
  throw error("CompileTimeAssertionFailure", "static assertion failed: {}",
              text.empty() ? quoted(source, "the condition") + " is false" : text)
      .at(source);
}

/// It emits nothing, so only the debugger ever sees it.
void mark_breakpoint() {
  Probes* probes = Compilation::current("breakpoint()").probes;
  if (probes != nullptr && !probes->list.empty()) probes->list.back().is_breakpoint = true;
}

using Hint = std::vector<int32_t> ir::ValueInfo::*;

using Claim = ir::PromiseAttr::Claim;

Value add_hint(Hint hint, Claim claim, Arg input, const Counts& values) {
  auto* object = input.as<TileObject>();
  if (object == nullptr) return input;
  const Tile tile = object->tile();
  if (std::ssize(values) != std::max(tile.rank(), 1)) {
    throw error("ValueError", "a hint takes one value for each axis of {}, but got {}",
                describe(tile), values.size())
        .help("give a list, such as `[1, 16]`");
  }
  std::vector<int32_t>& promised = emitter().builder.info(tile.id).*hint;
  promised.clear();
  for (const Count& count : values) {
    promised.push_back(static_cast<int32_t>(std::clamp<int64_t>(count.value, 1, 1 << 30)));
  }
  emitter().builder.promise({claim, promised}, tile.id);
  return input;
}

void define_hints(py::Namespace& module) {
  const auto define = [&](std::string_view name, Hint hint, Claim claim) {
    define_builtin(module, kp::format("{}(input, values)", name),
                   [=](Arg input, Counts values) { return add_hint(hint, claim, input, values); });
  };
  define("multiple_of", &ir::ValueInfo::divisibility, Claim::Divisibility);
  define("max_contiguous", &ir::ValueInfo::contiguity, Claim::Contiguity);
  define("max_constancy", &ir::ValueInfo::constancy, Claim::Constancy);
  define_builtin(module, "assume(cond)", [](Operand condition) {
    require_boolean("the condition of tl.assume", condition);
    emitter().builder.promise({Claim::Holds}, to_tile(emitter(), condition).id);
  });
  define_builtin(module, "condition(arg1, disable_licm=False)",
                 [](Arg condition, bool /*disable_licm*/) { return condition; });
}

}  // namespace

void define_debugging_functions(py::Namespace& module) {
  define_builtin(module, "device_print(prefix, *args, hex=False)", device_print);
  define_builtin(module, "device_assert(cond, msg='', mask=None)", device_assert);
  define_builtin(module, "static_assert(cond, msg='')", static_assert_function);
  define_builtin(module, "static_print(*values, **options)", [](const py::Args& args) {
    return py::call(py::import_from("builtins", "print"_n), args);
  });
  define_builtin(module, "debug_barrier()", [] { emitter().builder.barrier(); });
  define_builtin(module, "builtin_breakpoint()", mark_breakpoint);
  define_hints(module);
}

}  // namespace kp::frontend
