#pragma once

#include <vector>

#include "support/diagnostic.h"
#include "syntax/arena.h"
#include "syntax/ast.h"

namespace kp::syntax {

/// Bounds on a tree's depth, so that whatever walks it may recurse. Blocks nest at most
/// `kMaxBlockDepth` deep, which also bounds the items of a `with` and the clauses of a
/// comprehension. Brackets, lambdas and patterns nest at most `kMaxNesting` deep, and no expression
/// is higher than `kMaxExpressionHeight`, however long its chain of operators.
inline constexpr int kMaxBlockDepth = 50;
inline constexpr int kMaxNesting = 100;
inline constexpr int kMaxExpressionHeight = 300;

/// A parsed file. It may be moved, and its `SourceFile` must outlive it.
struct Module {
  Block body;
  /// Errors, in the order of the text. Without any, the tree holds no error nodes.
  std::vector<Diagnostic> diagnostics;
  Arena arena;

  /// Throws the first diagnostic, if there is one.
  void throw_if_faulty() const;
};

/// Parses Python 3.13, and recovers from faults rather than throwing. It checks whatever needs no
/// knowledge of scopes: targets, the order and repeats of parameters and arguments, and where
/// `return`, `yield`, `break`, `continue` and `*x` stand. `async`, `await` and `except*` are
/// reported as unsupported.
Module parse_module(const SourceFile& file);

/// Parses the text that `eval` takes. The body is one `ExprStmt`.
Module parse_expression(const SourceFile& file);

}  // namespace kp::syntax
