#pragma once

#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "syntax/ast.h"

namespace kp::py {

using NameSet = std::unordered_set<std::string_view>;

/// Among free names, the first parameter of the nearest `def`, whatever it is called.
inline constexpr std::string_view kSelf = "<self>";

/// What a function, lambda, comprehension or class does with names, whatever surrounds it.
struct Scope {
  /// The names that it binds and does not declare global or nonlocal, in order of appearance.
  std::vector<std::string_view> locals;
  /// The names that it, or a scope inside it, looks for further out.
  NameSet free;
  /// The names that the scopes inside it look for.
  NameSet captured;
  /// What `:=` binds in a comprehension, which belongs to the scope around it.
  std::vector<std::string_view> escaping;
  bool is_generator = false;
};

/// Analyses each scope of a file when it is first asked for.
class Scopes {
 public:
  /// Of a `FunctionDef` or `ClassDef`.
  const Scope& of(const syntax::Stmt& definition);
  /// Of a `Lambda` or `Comprehension`.
  const Scope& of(const syntax::Expr& expression);

 private:
  std::unordered_map<const void*, Scope> known_;
};

/// Whether it is `super()`, which stands for `super(__class__, first_parameter)`.
bool is_bare_super(const syntax::Call& call);
/// The variable that an item of an `import` or `from` statement binds.
std::string_view bound_name(const syntax::ImportName& import);

}  // namespace kp::py
