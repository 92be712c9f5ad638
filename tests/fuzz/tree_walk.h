#pragma once

#include <vector>

#include "syntax/ast.h"

namespace kp::fuzz {

/// Every node of a tree, each before those below it.
struct Nodes {
  struct Expression {
    const syntax::Expr* node;
    /// Null for one that belongs to a statement or a pattern.
    const syntax::Expr* parent;
  };

  std::vector<const syntax::Stmt*> statements;
  std::vector<const syntax::Pattern*> patterns;
  std::vector<Expression> expressions;
  std::vector<syntax::Identifier> identifiers;
};

/// Fails if a pointer is null where ast.h does not allow it.
Nodes nodes_of(syntax::Block body);

}  // namespace kp::fuzz
