#include "frontend/values/builtin.h"

#include "frontend/compilation.h"
#include "python/function.h"

namespace kp::frontend {
namespace {

using namespace py::literals;

/// Extensions of Triton pass its compiler's state along by hand.
bool is_compiler_state(py::Name keyword) {
  return keyword == "_semantic"_n || keyword == "_builder"_n || keyword == "_generator"_n;
}

void define_builtin_type(py::Namespace& type) { type.set("__triton_builtin__", true); }

}  // namespace

py::Type Builtin::py_type = py::Type::native<Builtin>(
    "triton.language.core.builtin_function", define_builtin_type, {.has_attributes = true});

py::Value Builtin::get_attr(py::Name name) {
  if (name == "fn"_n || name == "__wrapped__"_n) return function_;
  if (name == "__name__"_n || name == "__qualname__"_n || name == "__doc__"_n) {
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
