#include "analysis/definitions.h"

#include <algorithm>

#include "analysis/paths.h"
#include "python/evaluator/evaluator.h"
#include "python/module.h"
#include "python/operations.h"

namespace kp::analysis {
namespace {

using namespace py::literals;

/// The starts of the paths of functions that are cheap and only make constants.
constexpr std::string_view kHarmless[] = {"triton.language.",
                                          "triton.experimental.gluon.",
                                          "triton.cdiv",
                                          "triton.jit",
                                          "triton.next_power_of_2",
                                          "math.",
                                          "collections.namedtuple",
                                          "builtins.int",
                                          "builtins.float",
                                          "builtins.bool",
                                          "builtins.len",
                                          "builtins.min",
                                          "builtins.max",
                                          "builtins.tuple"};

/// Whether code in `scope` waits for a call of a function that lies within `span`.
bool is_deferred(const Scope* scope, Span span) {
  for (; scope->parent != nullptr && contains(span, scope->span); scope = scope->parent) {
    if (scope->kind == Scope::Kind::Function) return true;
  }
  return false;
}

/// Text that lets a statement keep its line's number and its indentation.
std::string lead_in(const Document& document, Span statement) {
  const LineColumn at = statement.file->position(statement.begin);
  std::string indentation(document.code_of(document.line_before(statement.begin)));
  std::erase(indentation, syntax::kMasked);
  const bool is_nested = at.line > 1 && !indentation.empty() &&
                         indentation.find_first_not_of(" \t") == std::string_view::npos;
  if (!is_nested) return std::string(at.line - 1, '\n');
  return kp::format("{}if 1:\n{}", std::string(at.line - 2, '\n'), indentation);
}

}  // namespace

Definitions::Definitions(const Document& document, const Scope& scope, const KernelLesson& lesson,
                         Libraries& libraries)
    : document_(document),
      scope_(scope),
      lesson_(lesson),
      libraries_(libraries),
      globals_(py::make<py::Dict>()) {
  globals_->set("__name__"_n, "__main__");
}

py::Ref<frontend::JitFunction> Definitions::kernel() {
  const py::Name name(scope_.function->name.text);
  provided_.emplace(name.text());
  run(scope_.function->span);
  auto kernel = py::make<frontend::JitFunction>(*globals_->find(name));
  globals_->set(name, kernel);
  return kernel;
}

py::Value Definitions::evaluate(const Spelling& spelling) {
  if (spelling.expression.empty()) throw Error("ValueError", "the constant has no spelling");
  for (const std::string& name : spelling.needs) provide(name, *scope_.parent);
  const auto locals = py::make<py::Dict>();
  locals->set("find"_n, py::import_from("_symbols", "find"_n));
  return py::Interpreter::current().eval(spelling.expression, *globals_, *locals);
}

std::optional<Span> Definitions::in_document(Span span) const {
  const auto shift = shifts_.find(span.file);
  if (shift == shifts_.end()) return std::nullopt;
  const Span moved = document_.span(span.begin + shift->second, span.end + shift->second);
  const bool fits = moved.begin <= moved.end && moved.end <= document_.file.text().size();
  return fits ? std::optional(moved) : std::nullopt;
}

void Definitions::provide(std::string_view name, const Scope& scope) {
  const py::RecursionGuard guard;
  if (!provided_.emplace(name).second) return;
  const std::span<const Binding> bindings = bindings_of(name, scope);
  if (bindings.size() == 1 && provide_from(bindings[0])) return;
  if (provide_from_run(name)) return;
  for (size_t i = bindings.size(); bindings.size() > 1 && i-- > 0;) {
    if (!provide_from(bindings[i])) continue;
    has_guessed_ |= bindings[i].kind != Binding::Kind::Import;
    return;
  }
  const Index& index = document_.index;
  if (!bindings.empty() || index.has_hidden_bindings || index.doubtful_names.contains(name)) {
    unknown_.emplace(name);
  }
}

bool Definitions::provide_from(const Binding& binding) {
  const py::Name name(binding.name);
  try {
    if (binding.kind == Binding::Kind::Import) {
      add_to_recipe(binding.name, binding.path);
      const py::Value value = libraries_.find(binding.path);
      if (value) globals_->set(name, value);
    } else if (binding.kind == Binding::Kind::Function) {
      run(binding.statement->span);
      decorate(binding.name, binding.statement->as<syntax::FunctionDef>().decorators,
               *binding.scope);
    } else if (binding.kind == Binding::Kind::Class) {
      run(binding.statement->span);
      decorate(binding.name, binding.statement->as<syntax::ClassDef>().decorators, *binding.scope);
    } else if (binding.kind == Binding::Kind::Variable && binding.value != nullptr) {
      run(binding.value->span, binding.name);
    }
  } catch (const Error&) {
    globals_->remove(name.value());
  }
  return globals_->find(name) != nullptr;
}

bool Definitions::provide_from_run(std::string_view name) {
  const auto recorded = lesson_.globals.find(std::string(name));
  if (recorded == lesson_.globals.end()) return false;
  add_to_recipe(name, "the run");
  try {
    globals_->set(py::Name(name), evaluate(recorded->second));
    return true;
  } catch (const Error&) {
    return false;
  }
}

void Definitions::provide_names_in(Span span) {
  for (const Use<syntax::Name>& use : document_.index.names) {
    if (!contains(span, use.node->span)) continue;
    const std::span<const Binding> bindings = bindings_of(use.node->id, *use.scope);
    if (bindings.empty() || !contains(span, bindings[0].span)) provide(use.node->id, *use.scope);
  }
}

bool Definitions::is_harmless(Span span) const {
  return std::ranges::all_of(document_.index.calls, [&](const Use<syntax::Call>& call) {
    if (!contains(span, call.node->span) || is_deferred(call.scope, span)) return true;
    const std::string path = imported_path(dotted_names(*call.node->callee), *call.scope);
    return std::ranges::any_of(kHarmless,
                               [&](std::string_view start) { return path.starts_with(start); });
  });
}

void Definitions::run(Span span, std::string_view target) {
  if (!is_harmless(span)) throw Error("RuntimeError", "this is host code");
  provide_names_in(span);
  const std::string lead = target.empty() ? lead_in(document_, span) : kp::format("{} = (", target);
  const std::string text = mended_text(span);
  pieces_.push_back(span);
  add_to_recipe(target, text);
  auto piece = std::make_unique<SourceFile>(document_.file.name(),
                                            lead + text + (target.empty() ? "\n" : ")\n"));
  py::Interpreter& interpreter = py::Interpreter::current();
  py::Program& program = interpreter.load(std::move(piece));
  shifts_[&program.file()] = span.begin - static_cast<uint32_t>(lead.size());
  py::Code& code = program.top_level(py::Code::Kind::Module);
  interpreter.evaluator().run_body(*py::make<py::Function>(code, *globals_), *globals_);
}

void Definitions::add_to_recipe(std::string_view name, std::string_view source) {
  recipe_.append(name).append(1, '\0').append(source).append(1, '\0');
}

/// Each faulty statement becomes a `0`, so that the lines around a half-typed one keep their hints.
std::string Definitions::mended_text(Span span) {
  std::string text(document_.code_of(span));
  for (const syntax::Stmt* fault : document_.index.faults) {
    if (!contains(span, fault->span) || fault->span.begin == fault->span.end) continue;
    const size_t size = fault->span.end - fault->span.begin;
    text.replace(fault->span.begin - span.begin, size, "0" + std::string(size - 1, ' '));
    has_guessed_ = true;
  }
  return text;
}

void Definitions::decorate(std::string_view name, syntax::Exprs decorators, const Scope& scope) {
  for (size_t i = decorators.size(); i-- > 0;) {
    // The options of `triton.jit(...)` matter only to launches.
    const auto* call = decorators[i]->try_as<syntax::Call>();
    const syntax::Expr& callee = call && last_name(*call) == "jit" ? *call->callee : *decorators[i];
    const std::string path = imported_path(dotted_names(callee), scope);
    add_to_recipe("@", path);
    const py::Value decorator = libraries_.find(path);
    if (!decorator) throw Error("RuntimeError", "the decorator is host code");
    globals_->set(py::Name(name), py::call(decorator, {*globals_->find(py::Name(name))}));
  }
}

}  // namespace kp::analysis
