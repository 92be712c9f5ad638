#include "analysis/name_check.h"

#include <algorithm>

#include "analysis/paths.h"
#include "python/customary_imports.h"
#include "python/module.h"
#include "python/operations.h"
#include "support/spelling.h"

namespace kp::analysis {
namespace {

/// Each costs a search for a spelling, and an editor has no use for thousands.
constexpr size_t kMostProblems = 100;

/// Python gives these to modules, classes and methods by itself.
constexpr std::string_view kImplicitNames[] = {
    "__annotations__", "__builtins__", "__class__",   "__doc__",      "__file__",
    "__module__",      "__name__",     "__package__", "__qualname__", "__spec__"};

std::string closest(std::string_view name, const std::vector<std::string>& candidates) {
  const std::vector<std::string_view> views(candidates.begin(), candidates.end());
  return std::string(closest_spelling(name, views));
}

/// Offers `replacement` for the faulty text, unless it is empty.
void suggest(Problem& problem, const std::string& replacement) {
  if (replacement.empty()) return;
  problem.diagnostic.help = kp::format("did you mean `{}`?", replacement);
  problem.fixes.push_back(
      {kp::format("Change to `{}`", replacement), {{problem.span(), replacement}}});
}

class NameChecker {
 public:
  NameChecker(const Document& document, const Lessons& lessons, Libraries& libraries)
      : document_(document), index_(document.index), lessons_(lessons), libraries_(libraries) {}

  std::vector<Problem> check() && {
    check_each(index_.imports);
    if (!index_.has_hidden_bindings) check_each(index_.names);
    check_each(index_.attributes);
    return std::move(problems_);
  }

 private:
  template <typename Item>
  void check_each(const std::vector<Item>& uses) {
    for (const Item& use : uses) {
      if (!use.is_guarded && problems_.size() < kMostProblems) check(use);
    }
  }

  Problem& add(const Error& failure, Span span) {
    Problem& problem = problems_.emplace_back(failure.diagnostic());
    problem.diagnostic.path = {{span}};
    return problem;
  }

  void check(const ImportUse& import) {
    const std::string_view module = import.module.text;
    if (std::ranges::count(lessons_.modules, module) > 0 ||
        std::ranges::count(document_.layout.modules, module, &source::WrittenModule::name) > 0) {
      return;
    }
    try {
      py::import_module(module);
    } catch (const Error& failure) {
      if (!problems_.empty() && problems_.back().span() == import.module.span) return;
      const size_t dot = module.rfind('.');
      const std::string_view parent = module.substr(0, dot == std::string_view::npos ? 0 : dot);
      const std::string name = closest(module.substr(dot + 1), libraries_.member_names(parent));
      Problem& problem = add(failure, import.module.span);
      if (!name.empty()) suggest(problem, std::string(module.substr(0, dot + 1)) + name);
      return;
    }
    if (import.member.empty()) return;
    try {
      py::import_from(module, py::Name(import.member.text));
    } catch (const Error& failure) {
      suggest(add(failure, import.member.span),
              closest(import.member.text, libraries_.member_names(module)));
    }
  }

  void check(const Use<syntax::Name>& use) {
    const std::string_view name = use.node->id;
    if (!bindings_of(name, *use.scope).empty() || index_.doubtful_names.contains(name) ||
        std::ranges::count(kImplicitNames, name) > 0 ||
        py::Interpreter::current().builtins().find(py::Name(name)) != nullptr) {
      return;
    }
    Problem& problem = add(error("NameError", "name '{}' is not defined", name), use.node->span);
    if (const std::string statement = import_for(name); !statement.empty()) {
      problem.diagnostic.help = kp::format("add `{}`", statement);
      problem.fixes.push_back({kp::format("Add `{}`", statement), {import_edit(statement)}});
    } else if (use.scope->is_in_kernel() &&
               libraries_.find(kp::format("triton.language.{}", name))) {
      suggest(problem, kp::format("tl.{}", name));
    } else {
      suggest(problem, closest(name, visible_names(*use.scope)));
    }
  }

  void check(const Use<syntax::Attribute>& use) {
    const syntax::Identifier& member = use.node->name;
    const std::string path = imported_path(dotted_names(*use.node->object), *use.scope);
    if (path.empty() || index_.doubtful_names.contains(member.text)) return;
    const auto [known, is_new] = owners_.try_emplace(path);
    if (is_new) known->second = libraries_.find(path);
    if (known->second.as<py::Module>() == nullptr) return;
    try {
      py::get_attr(known->second, py::Name(member.text));
    } catch (const Error& failure) {
      Problem& problem = add(failure, member.span);
      if (path == "triton.language" &&
          libraries_.find(kp::format("triton.language.extra.libdevice.{}", member.text))) {
        problem.diagnostic.help =
            kp::format("write `libdevice.{}`, after `{}`", member.text, import_for("libdevice"));
      } else {
        suggest(problem, closest(member.text, libraries_.member_names(path)));
      }
    }
  }

  std::string import_for(std::string_view name) {
    if (const auto usual = py::customary_import(name); !usual.empty()) return std::string(usual);
    return libraries_.find(name) ? kp::format("import {}", name) : "";
  }

  /// Before the first statement, but for a docstring and `from __future__ import ...`.
  Edit import_edit(const std::string& text) const {
    const syntax::Block body = document_.tree.body;
    for (const syntax::Stmt* statement : body.subspan(syntax::docstring(body) ? 1 : 0)) {
      const auto* import = statement->try_as<syntax::ImportFrom>();
      if (import != nullptr && import->module.text == "__future__") continue;
      syntax::Exprs decorators;
      if (const auto* function = statement->try_as<syntax::FunctionDef>()) {
        decorators = function->decorators;
      } else if (const auto* definition = statement->try_as<syntax::ClassDef>()) {
        decorators = definition->decorators;
      }
      const uint32_t first = decorators.empty() ? statement->span.begin : decorators[0]->span.begin;
      // The new line needs the same margin or prompt.
      const Span lead = document_.line_before(first);
      const size_t margin = document_.code_of(lead).find_first_not_of(syntax::kMasked);
      return {document_.span(lead.begin, lead.begin),
              kp::format("{}{}\n", lead.text().substr(0, margin), text)};
    }
    return {document_.span(0, 0), text + "\n"};
  }

  std::vector<std::string> visible_names(const Scope& scope) {
    std::vector<std::string> names;
    for (const Scope* outer = &scope; outer != nullptr; outer = outer->parent) {
      for (const auto& [name, bindings] : outer->bindings) names.emplace_back(name);
    }
    for (const py::Dict::Entry& entry : py::Interpreter::current().builtins().entries()) {
      if (entry.key) names.push_back(py::str(entry.key));
    }
    names.insert(names.end(), {"True", "False", "None"});
    return names;
  }

  const Document& document_;
  const Index& index_;
  const Lessons& lessons_;
  Libraries& libraries_;
  std::map<std::string, py::Value> owners_;
  std::vector<Problem> problems_;
};

}  // namespace

std::vector<Problem> check_names(const Document& document, const Lessons& lessons,
                                 Libraries& libraries) {
  return NameChecker(document, lessons, libraries).check();
}

}  // namespace kp::analysis
