#pragma once

#include "analysis/index.h"

/// Follows values back through a script's assignments and calls, without running it.
namespace kp::analysis {

/// An expression with the scope that it is evaluated in. The node is null for "none".
struct Origin {
  const syntax::Expr* node = nullptr;
  const Scope* scope = nullptr;
};

/// What a call passes for a parameter; null if it passes nothing, or nothing that can be seen.
const syntax::Expr* argument_for(const syntax::Call& call, const syntax::FunctionDef& callee,
                                 std::string_view parameter);
/// Whether it has `*values` or `**values`, which could stand for any argument.
bool has_unpacking(const syntax::Call& call);

/// The expression that a value comes from, as far back as there is only one.
Origin trace(const Index& index, Origin value);

/// The stretches of text that may bear on the value of `span`: itself, and what gives the names in
/// it their values, and so on.
std::vector<Span> sources_of(const Index& index, Span span);

}  // namespace kp::analysis
