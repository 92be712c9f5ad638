#include "frontend/walker/globals.h"

#include <algorithm>

#include "frontend/frontend.h"
#include "frontend/values/constexpr.h"
#include "frontend/values/dtype.h"
#include "python/module.h"
#include "python/operations.h"
#include "support/spelling.h"

namespace kp::frontend {
namespace {

using namespace py::literals;
using py::Value;

struct BuiltinName {
  std::string_view name;
  /// In `triton.language.core`; empty if kernels use Python's own.
  std::string_view replacement;
};

constexpr BuiltinName kBuiltins[] = {{"range", "range"},
                                     {"print", "builtin_print"},
                                     {"min", "builtin_min"},
                                     {"max", "builtin_max"},
                                     {"breakpoint", "builtin_breakpoint"},
                                     {"len"},
                                     {"list"},
                                     {"int"},
                                     {"float"},
                                     {"isinstance"},
                                     {"getattr"},
                                     {"hasattr"}};

bool is_language_name(py::Name name) {
  return static_cast<bool>(py::find_attr(py::import_module("triton.language"), name));
}

Value kernel_builtin(py::Name name, const Value& python_builtin) {
  std::vector<std::string_view> names;
  for (const auto& [allowed, replacement] : kBuiltins) {
    names.push_back(allowed);
    if (name != allowed) continue;
    if (replacement.empty()) return python_builtin;
    return py::import_from("triton.language.core", py::Name(replacement));
  }
  throw error("NameError", "Python's `{}` is not defined in kernels", name)
      .help(is_language_name(name)
                ? kp::format("write `tl.{}`", name)
                : kp::format("kernels have only {}; a `@triton.constexpr_function` may use any",
                             kp::join(names)));
}

bool is_visible(const Value& value) {
  if (value.is_none() || value.as<py::Module>() != nullptr || value.as<Constexpr>() != nullptr ||
      value.as<JitFunction>() != nullptr || py::find_attr(value, "__triton_builtin__"_n)) {
    return true;
  }
  auto* type = value.as<py::Type>();
  if (type != nullptr && type->lookup("_fields"_n) != nullptr) return true;
  const std::string module = (type != nullptr ? *type : py::type_of(value)).module_name();
  return module.starts_with("triton.language") ||
         module.starts_with("triton.experimental.gluon.language");
}

bool allows_any_global() {
  const Value setting = py::call_method(py::import_from("os", "environ"_n), "get"_n,
                                        {"TRITON_ALLOW_NON_CONSTEXPR_GLOBALS"});
  return py::str(setting) == "1";
}

Error hidden_global(py::Name name, const Value& value) {
  if (py::is_callable(value)) {
    return error("NameError", "a kernel cannot use `{}`, which is not a jit function", name)
        .help(
            "put `@triton.jit` on it, and no decorator above that; or, if it only computes with "
            "constants, `@triton.constexpr_function`");
  }
  return error("NameError", "a kernel cannot read the global `{}`, which is not a constexpr", name)
      .help(kp::format("pass it as an argument, or define it as `{} = tl.constexpr(...)`; an "
                       "annotation is not enough",
                       name));
}

Error undefined_name(py::Function& reader, py::Name name, const Scope& locals) {
  std::vector<std::string_view> names;
  for (const Variable& variable : locals.variables()) names.push_back(variable.name);
  for (const py::Dict::Entry& entry : reader.globals().entries()) {
    if (const auto* key = entry.key.as<py::Str>()) names.push_back(key->text());
  }
  for (const BuiltinName& builtin : kBuiltins) names.push_back(builtin.name);
  std::string advice = suggest_spelling(name.text(), names);
  if (name == "tl") {
    advice = "add `import triton.language as tl`";
  } else if (is_language_name(name)) {
    advice = kp::format("did you mean `tl.{}`?", name);
  } else if (advice.empty()) {
    advice = "assign it first, or add it to the function's parameters";
  }
  return error("NameError", "name `{}` is not defined", name).help(std::move(advice));
}

}  // namespace

bool is_kernel_builtin(std::string_view name) {
  return std::ranges::count(kBuiltins, name, &BuiltinName::name) != 0;
}

Value read_global(Compilation& compilation, py::Function& reader, std::string_view text,
                  const Scope& locals) {
  const py::Name name(text);
  const Value value = reader.find_nonlocal(name);
  if (!value) throw undefined_name(reader, name, locals);
  const Value* builtin = py::Interpreter::current().builtins().find(name);
  if (builtin != nullptr && builtin->is(value)) return kernel_builtin(name, value);
  if (!is_visible(value) && !allows_any_global()) throw hidden_global(name, value);
  compilation.dependencies.record(reader, name, value);
  return to_kernel_value(value);
}

}  // namespace kp::frontend
