#include "analysis/teacher.h"

#include <cmath>

#include "frontend/values/constexpr.h"
#include "inspect/report.h"
#include "python/evaluator/importer.h"
#include "python/operations.h"
#include "runtime/context.h"

namespace kp::analysis {
namespace {

using namespace py::literals;
using py::Value;

/// Writes a constant as an expression; gives empty text where it cannot.
class Speller {
 public:
  static Spelling spelling_of(const Value& value) {
    Speller speller;
    std::string expression = value ? speller.spell(value) : "";
    return {std::move(expression), std::move(speller.needs_)};
  }

 private:
  std::string spell(const Value& value) {
    const py::RecursionGuard guard;
    if (value.is_float() && !std::isfinite(value.float_value())) {
      return kp::format("float('{}')", py::repr(value));
    }
    if (!value.is_object() || &py::type_of(value) == &py::Str::py_type) return py::repr(value);
    if (const auto* wrapper = value.as<frontend::Constexpr>()) {
      return call_of("find('triton.language.constexpr')", {&wrapper->value, 1});
    }
    if (const auto items = py::sequence_items(value)) {
      py::Type& type = py::type_of(value);
      return call_of(type.is_native() ? "" : need(type.name()), *items);
    }
    if (const auto element = frontend::element_type_of(value)) return spell(*element);
    if (const auto* module = value.as<py::Module>())
      return kp::format("find('{}')", module->name());
    if (auto* type = value.as<py::Type>()) return spell_member(type->module_name(), type->name());
    if (py::is_callable(value)) return spell_function(value);
    const std::string module = py::type_of(value).module_name();
    if (!module.starts_with("triton.")) return "";
    // Gluon's layouts print as the calls that make them.
    return kp::format("eval({}, vars(find('{}')))", py::repr(py::repr(value)), module);
  }

  static std::string spell(ir::ElementType element) {
    if (!element.is_pointer()) return kp::format("find('triton.language.{}')", to_string(element));
    return kp::format("find('triton.language.pointer_type')({})", spell(element.pointee()));
  }

  std::string spell_function(const Value& function) {
    const Value name = py::find_attr(function, "__name__"_n);
    if (!name) return "";
    const Value* language = py::Interpreter::current().modules().find("triton.language"_n);
    if (language != nullptr && py::find_attr(*language, py::Name(py::str(name))).is(function)) {
      return spell_member("triton.language", py::str(name));
    }
    const Value module = py::find_attr(function, "__module__"_n);
    return module ? spell_member(py::str(module), py::str(name)) : "";
  }

  std::string spell_member(const std::string& module, std::string_view name) {
    if (!py::Interpreter::current().importer().is_library(module)) return need(name);
    return kp::format("find('{}.{}')", module, name);
  }

  std::string call_of(const std::string& callee, std::span<const Value> arguments) {
    std::string text = callee + "(";
    for (const Value& argument : arguments) {
      const std::string item = spell(argument);
      if (item.empty()) return "";
      text += item + ", ";
    }
    return text + ")";
  }

  std::string need(std::string_view name) { return needs_.emplace_back(name); }

  std::vector<std::string> needs_;
};

/// A value's own methods may fail, which must not fail the run.
Spelling spelling_of(const Value& value) {
  try {
    return Speller::spelling_of(value);
  } catch (const Error&) {
    return {};
  }
}

ArgumentLesson lesson_of(const frontend::Argument& argument) {
  ArgumentLesson lesson{.kind = argument.kind,
                        .value = spelling_of(argument.value),
                        .element = argument.element,
                        .is_multiple_of_16 = argument.is_multiple_of_16,
                        .block_shape = argument.block_shape,
                        .pads_with_nan = argument.pads_with_nan};
  for (const frontend::Argument& member : argument.members) {
    lesson.members.push_back(lesson_of(member));
  }
  return lesson;
}

KernelLesson lesson_of(const frontend::JitFunction& function,
                       std::span<const frontend::Argument> arguments,
                       const runtime::LaunchOptions& options, uint32_t line) {
  const syntax::FunctionDef& definition = *function.function().definition();
  KernelLesson lesson{.name = std::string(definition.name.text),
                      .ordinal = ordinal_of(definition),
                      .launch_line = line,
                      .num_warps = options.num_warps,
                      .debug = options.debug};
  for (size_t i = 0; i < arguments.size(); ++i) {
    const frontend::JitFunction::Parameter& parameter = function.parameters()[i];
    const std::string name(parameter.name.text());
    lesson.arguments[name] = lesson_of(arguments[i]);
    if (parameter.is_constexpr) lesson.constants[name] = inspect::describe(arguments[i].value);
  }
  return lesson;
}

KernelLesson lesson_of(const runtime::Specialization& launched, uint32_t line) {
  KernelLesson lesson =
      lesson_of(launched.function(), launched.arguments(), launched.options(), line);
  for (const frontend::Dependencies::Read& read : launched.dependencies().reads()) {
    if (read.reader->span().file != py::MainScript::current().file) continue;
    lesson.globals[std::string(read.name.text())] = spelling_of(read.value);
  }
  return lesson;
}

void add_globals(py::Dict& globals, Lessons& lessons) {
  for (const py::Dict::Entry& global : globals.entries()) {
    const auto* name = global.key.as<py::Str>();
    if (name == nullptr) continue;
    if (const tensor::Tensor* tensor = modules::tensor_in(global.value)) {
      lessons.globals[name->text()] = ": " + inspect::describe(*tensor);
    } else if (!global.value.is_object() || global.value.as<py::Tuple>() != nullptr) {
      lessons.globals[name->text()] = " = " + inspect::describe(global.value);
    }
  }
}

}  // namespace

int ordinal_of(const syntax::FunctionDef& function) {
  const std::string header = kp::format("def {}(", function.name.text);
  const std::string_view before = function.span.file->text().substr(0, function.span.begin);
  int count = 0;
  for (size_t at = 0; (at = before.find(header, at)) != std::string_view::npos; ++at) ++count;
  return count;
}

Teacher::History* Teacher::history_of(const frontend::JitFunction& function) {
  const Span span = function.function().span();
  return span.file == py::MainScript::current().file ? &histories_[span.begin] : nullptr;
}

void Teacher::on_launch(const runtime::LaunchEvent& launch) {
  if (History* history = history_of(launch.specialization.function())) {
    *history = {&launch.specialization, launch.line};
  }
}

void Teacher::on_rejection(frontend::JitFunction& function,
                           std::span<const frontend::Argument> arguments,
                           const runtime::LaunchOptions& options, uint32_t line) {
  if (History* history = history_of(function)) {
    history->rejected = lesson_of(function, arguments, options, line);
  }
}

Lessons Teacher::lessons(bool has_failed) const {
  Lessons lessons;
  for (const char* variable : {"TRITON_ALLOW_NON_CONSTEXPR_GLOBALS", "TRITON_INTERPRET"}) {
    if (runtime::is_switched_on(variable)) lessons.switches.emplace_back(variable);
  }
  for (const auto& [place, history] : histories_) {
    if (history.rejected && has_failed) {
      lessons.kernels.push_back(*history.rejected);
    } else if (history.launched) {
      lessons.kernels.push_back(lesson_of(*history.launched, history.line));
    }
  }
  if (const py::Ref<py::Dict>& globals = py::MainScript::current().globals) {
    add_globals(*globals, lessons);
  }
  for (const py::Dict::Entry& entry : py::Interpreter::current().modules().entries()) {
    const auto* module = entry.value.as<py::Module>();
    if (module != nullptr && !module->is_library()) lessons.modules.push_back(module->name());
  }
  return lessons;
}

}  // namespace kp::analysis
