#include "analysis/assistant.h"

#include <algorithm>

#include "analysis/kernel_check.h"
#include "analysis/paths.h"
#include "frontend/frontend.h"
#include "python/compiler/code.h"
#include "python/operations.h"
#include "syntax/token.h"

namespace kp::analysis {
namespace {

constexpr std::string_view kLaunchOptions[] = {"num_warps=4", "num_stages=3"};

std::string text_of(const syntax::Parameter& parameter) {
  using Kind = syntax::Parameter::Kind;
  std::string text = parameter.kind == Kind::VarArgs       ? "*"
                     : parameter.kind == Kind::VarKeywords ? "**"
                                                           : "";
  text += parameter.name.text;
  if (parameter.annotation != nullptr) text.append(": ").append(parameter.annotation->span.text());
  if (parameter.default_value == nullptr) return text;
  return text.append(parameter.annotation ? " = " : "=")
      .append(parameter.default_value->span.text());
}

std::string_view name_of(std::string_view parameter) {
  return parameter.substr(0, parameter.find_first_of(":="));
}

Symbol symbol_of(const Binding& binding) {
  Symbol symbol{.name = std::string(binding.name), .kind = "variable"};
  syntax::Block body;
  if (binding.kind == Binding::Kind::Import) {
    symbol.kind = "module";
  } else if (binding.kind == Binding::Kind::Class) {
    symbol.kind = "class";
    body = binding.statement->as<syntax::ClassDef>().body;
  } else if (binding.kind == Binding::Kind::Function) {
    const auto& function = binding.statement->as<syntax::FunctionDef>();
    symbol.kind = "function";
    symbol.is_callable = true;
    for (const syntax::Parameter& parameter : function.parameters) {
      symbol.parameters.push_back(text_of(parameter));
    }
    body = function.body;
  } else if (binding.annotation != nullptr && last_name(*binding.annotation) == "constexpr") {
    symbol.kind = "constant";
  }
  if (syntax::docstring(body) != nullptr) symbol.documentation = py::str(py::docstring_of(body));
  return symbol;
}

int active_parameter(const std::vector<std::string>& parameters, const Cursor::OpenCall& call) {
  if (call.keyword.empty() && !call.earlier_keywords.empty()) return -1;
  for (size_t i = 0; i < parameters.size(); ++i) {
    const std::string_view name = name_of(parameters[i]);
    if (!call.keyword.empty()) {
      if (name == call.keyword || name.starts_with("**")) return static_cast<int>(i);
    } else if (name == "*" || name.starts_with("**")) {
      return -1;
    } else if (i == call.argument_index || name.starts_with('*')) {
      return static_cast<int>(i);
    }
  }
  return -1;
}

}  // namespace

Assistant::Assistant(const Document& document, uint32_t offset, const Lessons& lessons,
                     Libraries& libraries)
    : document_(document),
      lessons_(lessons),
      offset_(offset),
      cursor_(document, offset),
      scope_(document.index.scope_at(offset)),
      libraries_(libraries) {}

const Binding* Assistant::binding() const {
  if (cursor_.is_in_literal || cursor_.names.size() != 1) return nullptr;
  for (const Scope* scope = &scope_; scope != nullptr; scope = scope->parent) {
    for (const Binding& binding : bindings_of(cursor_.names[0], *scope)) {
      if (binding.span == cursor_.word && binding.kind != Binding::Kind::Update) return &binding;
    }
  }
  if (cursor_.is_on_keyword()) return nullptr;
  return binding_at(cursor_.names[0], scope_, cursor_.word.begin);
}

std::optional<Span> Assistant::definition() const {
  const Binding* found = binding();
  return found != nullptr ? std::optional(found->span) : std::nullopt;
}

/// What comes before the last dot. A value of unknown class is most likely a tile or a tensor.
std::string Assistant::owner_path(DottedName names) const {
  const DottedName owner = names.first(names.size() - 1);
  std::string path = owner[0].empty() ? "" : inferred_path(owner, scope_, offset_);
  if (!path.empty() || owner.size() > 1) return path;
  if (scope_.is_in_kernel()) return std::string(owner[0].empty() ? kTilePath : "");
  const auto global = lessons_.globals.find(std::string(owner[0]));
  const bool is_tensor = global != lessons_.globals.end() && global->second.starts_with(':');
  return std::string(is_tensor || owner[0].empty() ? kTensorPath : "");
}

std::optional<Symbol> Assistant::symbol_for(DottedName names) {
  if (names.size() > 1) {
    const std::string owner = owner_path(names);
    if (owner.empty()) return std::nullopt;
    return libraries_.describe(kp::format("{}.{}", owner, names.back()));
  }
  if (const std::string path = imported_path(names, scope_); !path.empty()) {
    return libraries_.describe(path);
  }
  const Binding* found = binding_at(names[0], scope_, offset_);
  return found != nullptr ? std::optional(symbol_of(*found)) : std::nullopt;
}

std::optional<Hover> Assistant::hover_over_variable(const Binding& binding) {
  const std::string name(binding.name);
  if (binding.scope->is_in_kernel()) {
    const KernelFindings findings = check_kernels(document_, lessons_, libraries_);
    const auto fact = findings.facts.find(cursor_.word.begin);
    if (fact == findings.facts.end()) return std::nullopt;
    const char* link = fact->second.is_constant ? ": tl.constexpr = " : ": ";
    return Hover{cursor_.word, name + link + fact->second.text()};
  }
  const auto global = lessons_.globals.find(name);
  if (binding.scope->parent != nullptr || global == lessons_.globals.end()) return std::nullopt;
  return Hover{cursor_.word, name + global->second, "At the end of the last run."};
}

std::optional<Hover> Assistant::hover() {
  if (cursor_.is_in_literal || cursor_.word.text().empty()) return std::nullopt;
  const Binding* found = binding();
  if (found != nullptr) {
    if (std::optional<Hover> variable = hover_over_variable(*found)) return variable;
  } else if (cursor_.is_on_keyword()) {
    return std::nullopt;
  }
  const std::optional<Symbol> symbol = symbol_for(cursor_.names);
  if (!symbol || (!symbol->is_callable && symbol->documentation.empty())) return std::nullopt;
  return Hover{cursor_.word, symbol->signature(), symbol->documentation};
}

std::optional<SignatureHelp> Assistant::signature() {
  if (!cursor_.call || (cursor_.lead.starts_with("def ") && cursor_.call->callee.size() == 1)) {
    return std::nullopt;
  }
  std::optional<Symbol> callee = symbol_for(cursor_.call->callee);
  if (!callee || !callee->is_callable) return std::nullopt;
  std::vector<std::string>& parameters = callee->parameters;
  if (cursor_.call->is_launch) {
    parameters.emplace_back("*");
    for (const std::string_view option : kLaunchOptions) {
      if (std::ranges::count(parameters, name_of(option), name_of) == 0)
        parameters.emplace_back(option);
    }
  }
  const int active = active_parameter(parameters, *cursor_.call);
  return SignatureHelp{std::move(*callee), active};
}

/// In an import statement, the module whose member the word is; empty text for the top level.
std::optional<std::string> Assistant::module_being_imported() const {
  const std::string_view lead = cursor_.lead;
  const bool is_from = lead.starts_with("from ");
  if ((!is_from && !lead.starts_with("import ")) || lead.find('\n') != std::string_view::npos) {
    return std::nullopt;
  }
  const size_t keyword = lead.find(" import ");
  if (is_from && keyword != std::string_view::npos && keyword > 5) {
    return std::string(lead.substr(5, keyword - 5));
  }
  return join(DottedName(cursor_.names).first(cursor_.names.size() - 1), ".");
}

void Assistant::add_keyword_arguments(std::vector<Symbol>& items) {
  if (!cursor_.call || !cursor_.call->starts_argument) return;
  const std::optional<SignatureHelp> help = signature();
  if (!help) return;
  const std::vector<std::string_view>& given = cursor_.call->earlier_keywords;
  size_t positional = cursor_.call->argument_index - given.size();
  for (const std::string& parameter : help->callee.parameters) {
    const std::string_view name = name_of(parameter);
    if (name.starts_with('*')) {
      positional = 0;
    } else if (positional > 0) {
      --positional;
    } else if (std::ranges::count(given, name) == 0) {
      items.push_back(
          {.name = std::string(name) + (cursor_.is_on_keyword() ? "" : "="), .kind = "argument"});
    }
  }
}

void Assistant::add_names_in_scope(std::vector<Symbol>& items) {
  std::set<std::string_view> seen;
  for (const Scope* scope = &scope_; scope != nullptr; scope = scope->parent) {
    if (scope != &scope_ && scope->kind == Scope::Kind::Class) continue;
    for (const auto& [name, bindings] : scope->bindings) {
      const bool is_being_typed = bindings.size() == 1 && bindings[0].span == cursor_.word;
      if (!is_being_typed && seen.insert(name).second) items.push_back(symbol_of(bindings[0]));
    }
  }
  for (const Symbol& builtin : libraries_.members("builtins")) {
    const bool is_usable = !scope_.is_in_kernel() || frontend::is_kernel_builtin(builtin.name);
    if (is_usable && !seen.contains(builtin.name)) items.push_back(builtin);
  }
  for (auto kind = syntax::TokenKind::False; syntax::is_keyword(kind);
       kind = static_cast<syntax::TokenKind>(static_cast<int>(kind) + 1)) {
    items.push_back({.name = std::string(spelling(kind)), .kind = "keyword"});
  }
}

Completions Assistant::complete() {
  Completions completions{cursor_.word};
  const std::string_view lead = cursor_.lead;
  if (cursor_.is_in_literal || lead == "def " || lead == "class " || lead.ends_with(" as ")) {
    return completions;
  }
  if (const std::optional<std::string> module = module_being_imported()) {
    completions.items = libraries_.members(*module);
  } else if (cursor_.names.size() == 1) {
    add_keyword_arguments(completions.items);
    add_names_in_scope(completions.items);
  } else if (const std::string owner = owner_path(cursor_.names); !owner.empty()) {
    completions.items = libraries_.members(owner);
  } else if (cursor_.names.size() == 2 && !scope_.is_in_kernel() && cursor_.names[0] != "self") {
    completions.items = libraries_.members(kTensorPath);
  }
  return completions;
}

}  // namespace kp::analysis
