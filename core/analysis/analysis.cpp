#include "analysis/analysis.h"

#include <algorithm>

#include "analysis/kernel_check.h"
#include "analysis/name_check.h"
#include "source/notebook.h"
#include "source/repairs.h"

namespace kp::analysis {
namespace {

bool is_test(const Binding& binding) {
  return binding.kind == Binding::Kind::Function && binding.name.starts_with("test");
}

bool defines_tests(const Scope& scope) {
  return std::ranges::any_of(scope.bindings,
                             [](const auto& entry) { return is_test(entry.second[0]); });
}

/// It runs as it is, but nobody can edit it so.
Problem pasted_notebook(const Document& document) try {
  const Span whole = document.span(0, static_cast<uint32_t>(document.file.text().size()));
  return {{.kind = "Notice",
           .message = "this is the JSON of a notebook",
           .help = "to edit it, turn it into a script",
           .path = {{document.span(0, static_cast<uint32_t>(document.file.text().find('{') + 1))}},
           .severity = Diagnostic::Severity::Note},
          {{"Turn the notebook into a script",
            {{whole, source::read_notebook(document.file).script}}}}};
} catch (const Error& fault) {
  return {fault.diagnostic()};
}

}  // namespace

Analysis check(const Document& document, const Lessons& lessons, Libraries& libraries) {
  if (source::is_notebook(document.file)) return {{pasted_notebook(document)}};
  Analysis analysis{check_names(document, lessons, libraries)};
  for (const Diagnostic& fault : document.tree.diagnostics) analysis.problems.push_back({fault});
  analysis.file_fixes = source::offer_repairs(document.file, document.layout, analysis.problems);
  for (const Problem& problem : document.layout.problems) analysis.problems.push_back(problem);
  analysis.ignored = document.layout.ignored;

  KernelFindings findings = check_kernels(document, lessons, libraries);
  for (Problem& problem : findings.problems) {
    // The compiler stumbles on an unknown name too, and on a helper once for each kernel.
    const bool is_known = std::ranges::any_of(analysis.problems, [&](const Problem& other) {
      return other.span().end == problem.span().end &&
             other.diagnostic.severity == problem.diagnostic.severity;
    });
    if (!is_known) analysis.problems.push_back(std::move(problem));
  }
  std::ranges::sort(analysis.problems, {}, [](const Problem& one) { return one.span().begin; });
  analysis.hints = hints_for(document.index, findings.facts);
  return analysis;
}

bool leaves_tests_to_pytest(std::string_view text) {
  if (text.find("def test") == std::string_view::npos) return false;
  const Document document{std::string(text)};
  const Index& index = document.index;
  const bool has_tests = std::ranges::any_of(index.scopes, [](const Scope& scope) {
    const bool is_top_class = scope.kind == Scope::Kind::Class && scope.parent->parent == nullptr;
    return (scope.parent == nullptr || is_top_class) && defines_tests(scope);
  });
  const bool uses_them = std::ranges::any_of(index.names, [](const Use<syntax::Name>& use) {
    const std::span<const Binding> bindings = bindings_of(use.node->id, *use.scope);
    return use.node->id == "__name__" || (!bindings.empty() && is_test(bindings[0]));
  });
  const bool runs_them = std::ranges::any_of(index.calls, [](const Use<syntax::Call>& call) {
    const std::string_view name = last_name(*call.node);
    return call.scope->parent == nullptr && (name == "main" || name.starts_with("test"));
  });
  return has_tests && !uses_them && !runs_them;
}

}  // namespace kp::analysis
