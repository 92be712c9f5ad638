#include "frontend/values/builtin.h"

#include <algorithm>

#include "frontend/compilation.h"
#include "python/function.h"
#include "syntax/ast.h"

namespace kp::frontend {
namespace {

using namespace py::literals;

/// Extensions of Triton pass its compiler's state along by hand.
bool is_compiler_state(py::Name keyword) {
  return keyword == "_semantic"_n || keyword == "_builder"_n || keyword == "_generator"_n;
}

/// Keywords of PyTorch and NumPy, and what a function of `tl` may call them instead.
constexpr std::pair<std::string_view, std::string_view> kKeywordHabits[] = {
    {"dim", "axis"}, {"axis", "dim"}, {"keepdim", "keep_dims"}, {"keepdims", "keep_dims"}};

bool has_parameter(const py::Value& function, std::string_view name) {
  if (auto* native = function.as<py::NativeFunction>()) {
    const auto& parameters = native->signature().parameters();
    return std::any_of(parameters.begin(), parameters.end(),
                       [&](const auto& parameter) { return parameter.name == name; });
  }
  auto* written = function.as<py::Function>();
  if (written == nullptr || written->definition() == nullptr) return false;
  const auto& parameters = written->definition()->parameters;
  return std::any_of(parameters.begin(), parameters.end(),
                     [&](const auto& parameter) { return parameter.name.text == name; });
}

/// What `function` calls the parameter that `keyword` is meant for; empty if there is no mix-up.
std::string_view intended_keyword(const py::Value& function, py::Name keyword) {
  for (const auto& [habit, proper] : kKeywordHabits) {
    if (keyword == habit && !has_parameter(function, habit) && has_parameter(function, proper)) {
      return proper;
    }
  }
  return {};
}

void define_builtin_type(py::Namespace& type) { type.set("__triton_builtin__", true); }

}  // namespace

py::Type Builtin::py_type = py::Type::native<Builtin>(
    "triton.language.core.builtin_function", define_builtin_type, {.has_attributes = true});

py::Value Builtin::get_attr(py::Name name) {
  if (name == "fn"_n || name == "__wrapped__"_n) return function_;
  if (name == "__name__"_n || name == "__qualname__"_n || name == "__doc__"_n) {
    const py::RecursionGuard guard;
    return py::find_attr(function_, name);
  }
  return Object::get_attr(name);
}

py::Value Builtin::call(const py::Args& args) {
  if (use_ == Use::InKernels && Compilation::active() == nullptr) {
    Compilation::current(kp::format("`{}`", name()));
  }
  std::vector<py::Value> values;
  std::vector<py::Name> keywords;
  values.reserve(args.all().size());
  for (const py::Value& value : args.positional()) values.push_back(without_constexpr(value));
  for (size_t i = 0; i < args.keywords.size(); ++i) {
    if (is_compiler_state(args.keywords[i])) continue;
    const std::string_view intended = intended_keyword(function_, args.keywords[i]);
    if (!intended.empty()) {
      throw error("TypeError", "`{}` has no parameter `{}`", name(), args.keywords[i])
          .help(kp::format("write `{}=`", intended));
    }
    keywords.push_back(args.keywords[i]);
    values.push_back(without_constexpr(args.keyword_value(i)));
  }
  return py::call(function_, py::Args(values, keywords));
}

py::Value Builtin::descriptor_get(const py::Value& instance, py::Type& /*owner*/) {
  if (!instance) return this;
  return py::make<py::BoundMethod>(this, instance);
}

std::string Builtin::repr() { return kp::format("<function {}>", name()); }

std::string Builtin::name() {
  const py::Value name = py::find_attr(function_, "__name__"_n);
  return py::str(name ? name : function_);
}

void define_builtin(py::Namespace& owner, std::string_view declaration, py::NativeCode code) {
  const auto function = py::make<py::NativeFunction>(declaration, code);
  owner.set(function->name(), py::make<Builtin>(function, Builtin::Use::InKernels));
}

}  // namespace kp::frontend
