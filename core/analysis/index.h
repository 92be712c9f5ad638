#pragma once

#include <deque>
#include <map>
#include <set>
#include <vector>

#include "syntax/ast.h"

/// Where a file binds and uses its names. It is made from a tree that may hold errors.
namespace kp::analysis {

struct Scope;

/// One place where a name gets a value.
struct Binding {
  enum class Kind : uint8_t { Variable, Update, Parameter, Function, Class, Import };

  Kind kind = Kind::Variable;
  std::string_view name;
  Span span;
  const Scope* scope = nullptr;
  const syntax::Stmt* statement = nullptr;
  /// What is assigned, where one expression gives it; or a parameter's default. May be null.
  const syntax::Expr* value = nullptr;
  const syntax::Expr* annotation = nullptr;
  /// What an import binds, such as "triton.language".
  std::string path;
};

struct Scope {
  /// Lambdas and comprehensions are `Expression`.
  enum class Kind : uint8_t { Module, Function, Class, Expression };

  /// Whether it lies in a function under `@triton.jit`.
  bool is_in_kernel() const;

  Kind kind = Kind::Module;
  Span span;
  const Scope* parent = nullptr;
  const syntax::FunctionDef* function = nullptr;
  /// In the order of the text.
  std::map<std::string_view, std::vector<Binding>> bindings;
  /// The names that it declares global or nonlocal, each with the scope that owns it.
  std::map<std::string_view, Scope*> declared;
};

/// A node with the scope that it is evaluated in.
template <typename Node>
struct Use {
  const Node* node;
  const Scope* scope;
  /// Whether the script expects that it may fail, as within `try`; or it follows a faulty line.
  bool is_guarded;
};

struct ImportUse {
  /// Dotted.
  syntax::Identifier module;
  /// Empty unless it is `from module import member`.
  syntax::Identifier member;
  /// Also for one under an `if`.
  bool is_guarded;
};

struct Index {
  explicit Index(const SourceFile& file, syntax::Block body);
  Index(const Index&) = delete;
  Index& operator=(const Index&) = delete;

  /// The innermost. A function's scope also covers the indented blank lines after it.
  const Scope& scope_at(uint32_t offset) const;

  /// The first is the module's.
  std::deque<Scope> scopes;
  std::vector<Use<syntax::Name>> names;
  /// Those that are read.
  std::vector<Use<syntax::Attribute>> attributes;
  std::vector<Use<syntax::Call>> calls;
  std::vector<Use<syntax::Binary>> operations;
  std::vector<Use<syntax::StringLiteral>> strings;
  std::vector<ImportUse> imports;
  /// Where each statement starts, in ascending order.
  std::vector<uint32_t> statement_starts;
  /// The statements that hold a syntax error.
  std::vector<const syntax::Stmt*> faults;
  /// Names that may be bound in a way that the tree does not show: the words of faulty lines, and
  /// the attributes that are assigned or asked for by name.
  std::set<std::string_view> doubtful_names;
  /// Whether any name at all may be bound, by `import *` or `exec`.
  bool has_hidden_bindings = false;
};

/// The bindings that a name has where `scope` uses it; empty if the file has none.
std::span<const Binding> bindings_of(std::string_view name, const Scope& scope);
/// The one of them that is likeliest to hold at `offset`, or null.
const Binding* binding_at(std::string_view name, const Scope& scope, uint32_t offset);

/// `a.b.c` as its names; empty for any other kind of expression.
std::vector<std::string_view> dotted_names(const syntax::Expr& expression);
/// The last name of `a.b.c` or `a.b.c(...)`, or nothing.
std::string_view last_name(const syntax::Expr& expression);

bool is_word_byte(char byte);

inline bool contains(Span outer, Span inner) {
  return outer.begin <= inner.begin && inner.end <= outer.end;
}
/// A cursor just after the last character counts.
inline bool touches(Span span, uint32_t offset) {
  return span.begin <= offset && offset <= span.end;
}

}  // namespace kp::analysis
