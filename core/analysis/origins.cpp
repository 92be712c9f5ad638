#include "analysis/origins.h"

#include <algorithm>

namespace kp::analysis {
namespace {

/// Assignments may go round in a circle.
constexpr int kMostSteps = 16;

/// What each call of a parameter's function gives it. A null node is a value that cannot be seen.
std::vector<Origin> values_passed_to(const Index& index, const Binding& parameter) {
  const syntax::FunctionDef* function = parameter.scope->function;
  std::vector<Origin> values;
  for (const Use<syntax::Call>& call : index.calls) {
    const auto* callee = call.node->callee->try_as<syntax::Name>();
    if (function == nullptr || callee == nullptr || callee->id != function->name.text) continue;
    const syntax::Expr* argument = argument_for(*call.node, *function, parameter.name);
    const Origin fallback{has_unpacking(*call.node) ? nullptr : parameter.value,
                          parameter.scope->parent};
    const Origin value = argument != nullptr ? Origin{argument, call.scope} : fallback;
    if (std::ranges::count(values, value.node, &Origin::node) == 0) values.push_back(value);
  }
  if (values.empty()) values.push_back({parameter.value, parameter.scope->parent});
  return values;
}

std::vector<Origin> values_of(const Index& index, const Binding& binding) {
  if (binding.kind == Binding::Kind::Parameter) return values_passed_to(index, binding);
  return {{binding.value, binding.scope}};
}

/// The node is null if there is no step back.
Origin step_back(const Index& index, Origin value) {
  if (const auto* call = value.node->try_as<syntax::Call>()) {
    const bool is_wrapper = last_name(*call) == "constexpr" && call->arguments.size() == 1;
    return is_wrapper ? Origin{call->arguments[0], value.scope} : Origin{};
  }
  const auto* name = value.node->try_as<syntax::Name>();
  if (name == nullptr) return {};
  const std::span<const Binding> bindings = bindings_of(name->id, *value.scope);
  if (bindings.size() != 1) return {};
  const std::vector<Origin> values = values_of(index, bindings[0]);
  return values.size() == 1 ? values[0] : Origin{};
}

}  // namespace

const syntax::Expr* argument_for(const syntax::Call& call, const syntax::FunctionDef& callee,
                                 std::string_view parameter) {
  for (const syntax::Keyword& keyword : call.keywords) {
    if (keyword.name.text == parameter) return keyword.value;
  }
  for (size_t i = 0; i < std::min(call.arguments.size(), callee.parameters.size()); ++i) {
    if (call.arguments[i]->is<syntax::Starred>()) break;
    if (callee.parameters[i].kind > syntax::Parameter::Kind::Ordinary) break;
    if (callee.parameters[i].name.text == parameter) return call.arguments[i];
  }
  return nullptr;
}

bool has_unpacking(const syntax::Call& call) {
  return std::ranges::any_of(call.arguments, &syntax::Expr::is<syntax::Starred>) ||
         std::ranges::any_of(call.keywords, &syntax::Identifier::empty, &syntax::Keyword::name);
}

Origin trace(const Index& index, Origin value) {
  for (int step = 0; step < kMostSteps; ++step) {
    const Origin earlier = step_back(index, value);
    if (earlier.node == nullptr) break;
    value = earlier;
  }
  return value;
}

std::vector<Span> sources_of(const Index& index, Span span) {
  std::vector<Span> sources{span};
  std::set<const Binding*> followed;
  for (size_t next = 0; next < sources.size(); ++next) {
    for (const Use<syntax::Name>& use : index.names) {
      if (!contains(sources[next], use.node->span)) continue;
      for (const Binding& binding : bindings_of(use.node->id, *use.scope)) {
        if (!followed.insert(&binding).second) continue;
        if (binding.kind == Binding::Kind::Function) sources.push_back(binding.statement->span);
        for (const Origin& value : values_of(index, binding)) {
          if (value.node != nullptr) sources.push_back(value.node->span);
        }
      }
    }
  }
  return sources;
}

}  // namespace kp::analysis
