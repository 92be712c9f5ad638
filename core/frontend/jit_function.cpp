#include "frontend/jit_function.h"

#include <algorithm>

#include "frontend/compilation.h"
#include "frontend/values/constexpr.h"
#include "frontend/values/dtype.h"
#include "frontend/walker/walker.h"
#include "python/native.h"

namespace kp::frontend {
namespace {

using namespace py::literals;

/// Reads an annotation that is text, such as "tl.constexpr", "tl.int64" or "*fp32".
void read_annotation_text(std::string_view text, JitFunction::Parameter& parameter) {
  parameter.is_constexpr = text.find("constexpr") != std::string_view::npos;
  if (parameter.is_constexpr) return;
  parameter.is_const = text.ends_with("const") || text.starts_with("const ");
  const bool is_pointer = text.starts_with('*');
  text.remove_prefix(text.find_last_of(".*") + 1);
  if (const std::optional<ScalarType> scalar = scalar_type_named(text)) {
    parameter.type = ir::ElementType{*scalar, static_cast<uint8_t>(is_pointer ? 1 : 0)};
  }
}

JitFunction::Parameter read_parameter(py::Name name, const py::Value* annotation) {
  JitFunction::Parameter parameter{name};
  if (annotation == nullptr) return parameter;
  if (const auto* dtype = annotation->as<DType>()) {
    parameter.type = dtype->element_type();
    parameter.is_const = dtype->is_const;
  } else if (const auto* type = annotation->as<py::Type>()) {
    read_annotation_text(type->name(), parameter);
  } else {
    read_annotation_text(py::str(*annotation), parameter);
  }
  return parameter;
}

void define_jit_function(py::Namespace& type) {
  type.property("fn", [](JitFunction& self) { return py::Value(&self.function()); });
  type.property("_definition", [](JitFunction& self) { return self.function().span().text(); });
  type.property("constexprs", [](JitFunction& self) {
    auto places = py::make<py::List>();
    for (size_t i = 0; i < self.parameters().size(); ++i) {
      if (self.parameters()[i].is_constexpr) places->append(i);
    }
    return places;
  });
  type.property("arg_names", [](JitFunction& self) {
    auto names = py::make<py::List>();
    for (const JitFunction::Parameter& parameter : self.parameters()) {
      names->append(parameter.name.value());
    }
    return names;
  });
  for (const char* name : {"__name__", "__qualname__", "__doc__", "__globals__"}) {
    type.property(
        name, [name](JitFunction& self) { return py::get_attr(&self.function(), py::Name(name)); });
  }
}

}  // namespace

py::Type JitFunction::py_type = py::Type::native<JitFunction>(
    "triton.runtime.jit.JITCallable", define_jit_function, {.has_attributes = true});

JitFunction::JitFunction(const py::Value& function, py::Type& type)
    : Object(type), function_(function.as<py::Function>()) {
  if (!function_ || function_->definition() == nullptr) {
    throw error("TypeError", "@triton.jit needs a function made by `def`, but got {}",
                py::repr(function))
        .help("put `@triton.jit` directly above the `def`, below any other decorator");
  }
  for (const py::Signature::Parameter& parameter : function_->signature().parameters()) {
    parameters_.push_back(
        read_parameter(parameter.name, function_->annotations().find(parameter.name)));
  }
  attributes().set("__module__"_n, py::get_attr(function, "__module__"_n));
}

void JitFunction::redefine(py::Function& function) {
  const auto name = [](const auto& parameter) { return parameter.name; };
  if (function.definition() == nullptr ||
      !std::ranges::equal(parameters_, function.signature().parameters(), {}, name, name)) {
    throw error("ValueError", "the new source of `{}` must be a `def` with the same parameters",
                function_->name);
  }
  function_ = &function;
}

py::Value JitFunction::call(const py::Args& args) {
  Compilation* compilation = Compilation::active();
  if (compilation == nullptr) {
    throw error("RuntimeError", "the @triton.jit function `{}` cannot be called from host code",
                function_->name)
        .help(kp::format("launch it with a grid: `{}[grid](...)`", function_->name));
  }
  std::vector<py::Value> arguments(parameters_.size());
  function_->signature().bind(function_->name.text(), args, arguments.data());
  for (py::Value& argument : arguments) argument = to_kernel_value(argument);
  return Walker(*compilation, *this).inline_helper(arguments);
}

py::Value JitFunction::descriptor_get(const py::Value& instance, py::Type& /*owner*/) {
  // Only aggregates have jit methods: a kernel kept in any other class stays a kernel.
  if (!instance || Compilation::active() == nullptr) return this;
  return py::make<py::BoundMethod>(this, instance);
}

std::string JitFunction::repr() {
  return kp::format("JITFunction({}:{})", py::str(py::get_attr(this, "__module__"_n)),
                    function_->qualified_name);
}

}  // namespace kp::frontend
