#include "analysis/index.h"

#include <algorithm>
#include <cctype>

namespace kp::analysis {
namespace {

uint32_t indentation_at(const SourceFile& file, uint32_t offset) {
  const LineColumn at = file.position(offset);
  const std::string_view line = file.line(at.line);
  return std::min<size_t>(line.find_first_not_of(" \t"), at.column - 1);
}

/// Whether a new line at `offset` would go on with the body that ends before it.
bool continues(Span definition, uint32_t offset) {
  const SourceFile& file = *definition.file;
  const uint32_t line = file.position(offset).line;
  const uint32_t last_line = file.position(definition.end).line;
  for (uint32_t between = last_line + 1; between < line; ++between) {
    const size_t first = file.line(between).find_first_not_of(" \t");
    if (first != std::string_view::npos && file.line(between)[first] != '#') return false;
  }
  return line == last_line || indentation_at(file, offset) > indentation_at(file, definition.begin);
}

}  // namespace

bool Scope::is_in_kernel() const {
  if (function == nullptr) return kind == Kind::Expression && parent->is_in_kernel();
  return std::ranges::any_of(function->decorators, [](const syntax::Expr* decorator) {
    return last_name(*decorator) == "jit";
  });
}

const Scope& Index::scope_at(uint32_t offset) const {
  // Inner scopes come after the ones around them.
  for (auto scope = scopes.rbegin(); scope->parent != nullptr; ++scope) {
    if (offset < scope->span.begin) continue;
    const bool is_block = scope->kind != Scope::Kind::Expression;
    if (offset <= scope->span.end || (is_block && continues(scope->span, offset))) return *scope;
  }
  return scopes.front();
}

std::span<const Binding> bindings_of(std::string_view name, const Scope& scope) {
  for (const Scope* outer = &scope; outer != nullptr; outer = outer->parent) {
    if (outer != &scope && outer->kind == Scope::Kind::Class) continue;
    const auto declared = outer->declared.find(name);
    if (declared != outer->declared.end()) outer = declared->second;
    const auto found = outer->bindings.find(name);
    if (found != outer->bindings.end()) return found->second;
  }
  return {};
}

const Binding* binding_at(std::string_view name, const Scope& scope, uint32_t offset) {
  const std::span<const Binding> bindings = bindings_of(name, scope);
  const Binding* best = bindings.empty() ? nullptr : &bindings.front();
  for (const Binding& binding : bindings) {
    const bool is_own_value = binding.value != nullptr && touches(binding.value->span, offset);
    if (binding.span.begin <= offset && binding.kind != Binding::Kind::Update && !is_own_value) {
      best = &binding;
    }
  }
  return best;
}

std::vector<std::string_view> dotted_names(const syntax::Expr& expression) {
  if (const auto* name = expression.try_as<syntax::Name>()) return {name->id};
  const auto* attribute = expression.try_as<syntax::Attribute>();
  if (attribute == nullptr) return {};
  std::vector<std::string_view> names = dotted_names(*attribute->object);
  if (!names.empty()) names.push_back(attribute->name.text);
  return names;
}

std::string_view last_name(const syntax::Expr& expression) {
  if (const auto* call = expression.try_as<syntax::Call>()) return last_name(*call->callee);
  if (const auto* attribute = expression.try_as<syntax::Attribute>()) return attribute->name.text;
  return expression.is<syntax::Name>() ? expression.as<syntax::Name>().id : "";
}

bool is_word_byte(char byte) {
  const auto code = static_cast<unsigned char>(byte);
  return std::isalnum(code) != 0 || byte == '_' || code >= 0x80;
}

}  // namespace kp::analysis
