#include "tree_walk.h"

#include <utility>

#include "property.h"

namespace kp::fuzz {
namespace {

using namespace syntax;

/// A part that may be absent.
template <typename T>
struct Maybe {
  const T* node;
};

class Walk {
 public:
  Nodes nodes;

  void visit(const auto&... parts) { (add(parts), ...); }

 private:
  template <typename T>
  void add(List<T> items) {
    for (const T& item : items) add(item);
  }
  template <typename T>
  void add(Maybe<T> part) {
    if (part.node != nullptr) add(part.node);
  }

  void add(const Identifier& name) {
    if (!name.empty()) nodes.identifiers.push_back(name);
  }
  void add(const DictItem& item) { visit(Maybe{item.key}, item.value); }
  void add(const ForClause& clause) { visit(clause.target, clause.iterable, clause.conditions); }
  void add(const Comparison& comparison) { visit(comparison.right); }
  void add(const Keyword& keyword) { visit(keyword.name, keyword.value); }
  void add(const ImportName& name) { visit(name.name, name.alias); }
  void add(const Branch& branch) { visit(branch.condition, branch.body); }
  void add(const WithItem& item) { visit(item.context, Maybe{item.target}); }
  void add(const Handler& handler) { visit(Maybe{handler.type}, handler.name, handler.body); }
  void add(const MatchCase& option) { visit(option.pattern, Maybe{option.guard}, option.body); }
  void add(const Parameter& parameter) {
    visit(parameter.name, Maybe{parameter.annotation}, Maybe{parameter.default_value});
  }
  void add(const TypeParameter& parameter) {
    visit(parameter.name, Maybe{parameter.bound}, Maybe{parameter.default_value});
  }

  void add(const Expr* expression) {
    require(expression != nullptr, "no expression is missing");
    nodes.expressions.push_back({expression, parent_});
    const Expr* const outer = std::exchange(parent_, expression);
    add_parts(*expression);
    parent_ = outer;
  }
  void add(const Pattern* pattern) {
    require(pattern != nullptr, "no pattern is missing");
    nodes.patterns.push_back(pattern);
    add_parts(*pattern);
  }
  void add(const Stmt* statement) {
    require(statement != nullptr, "no statement is missing");
    nodes.statements.push_back(statement);
    add_parts(*statement);
  }

#define KP_PARTS(Kind, ...)           \
  case Kind::kKind: {                 \
    const auto& it = node.as<Kind>(); \
    return visit(__VA_ARGS__);        \
  }

  void add_parts(const Expr& node) {
    switch (node.kind) {
      KP_PARTS(FString, it.parts)
      KP_PARTS(FormattedValue, it.value, Maybe{it.spec})
      KP_PARTS(Tuple, it.items)
      KP_PARTS(ListDisplay, it.items)
      KP_PARTS(SetDisplay, it.items)
      KP_PARTS(DictDisplay, it.items)
      KP_PARTS(Comprehension, Maybe{it.key}, it.element, it.clauses)
      KP_PARTS(Unary, it.operand)
      KP_PARTS(Binary, it.left, it.right)
      KP_PARTS(BoolOp, it.operands)
      KP_PARTS(Compare, it.left, it.comparisons)
      KP_PARTS(Conditional, it.condition, it.if_true, it.if_false)
      KP_PARTS(NamedExpr, static_cast<const Expr*>(it.target), it.value)
      KP_PARTS(Lambda, it.parameters, it.body)
      KP_PARTS(Attribute, it.object, it.name)
      KP_PARTS(Subscript, it.object, it.index)
      KP_PARTS(Slice, Maybe{it.start}, Maybe{it.stop}, Maybe{it.step})
      KP_PARTS(Call, it.callee, it.arguments, it.keywords)
      KP_PARTS(Starred, it.value)
      KP_PARTS(Yield, Maybe{it.value})
      KP_PARTS(YieldFrom, it.value)
      default: return;
    }
  }

  void add_parts(const Pattern& node) {
    switch (node.kind) {
      KP_PARTS(ValuePattern, it.value)
      KP_PARTS(CapturePattern, Maybe{it.pattern}, it.name)
      KP_PARTS(StarPattern, it.name)
      KP_PARTS(SequencePattern, it.items)
      KP_PARTS(MappingPattern, it.keys, it.values, it.rest)
      KP_PARTS(ClassPattern, it.type, it.positional, it.keyword_names, it.keyword_values)
      KP_PARTS(OrPattern, it.alternatives)
    }
  }

  void add_parts(const Stmt& node) {
    switch (node.kind) {
      KP_PARTS(ExprStmt, it.value)
      KP_PARTS(Assign, it.targets, it.value)
      KP_PARTS(AugAssign, it.target, it.value)
      KP_PARTS(AnnAssign, it.target, it.annotation, Maybe{it.value})
      KP_PARTS(Delete, it.targets)
      KP_PARTS(Return, Maybe{it.value})
      KP_PARTS(Raise, Maybe{it.exception}, Maybe{it.cause})
      KP_PARTS(Assert, it.condition, Maybe{it.message})
      KP_PARTS(Import, it.names)
      KP_PARTS(ImportFrom, it.module, it.names)
      KP_PARTS(Global, it.names)
      KP_PARTS(Nonlocal, it.names)
      KP_PARTS(TypeAlias, it.name, it.type_parameters, it.value)
      KP_PARTS(If, it.branches, it.else_body)
      KP_PARTS(While, it.condition, it.body, it.else_body)
      KP_PARTS(For, it.target, it.iterable, it.body, it.else_body)
      KP_PARTS(With, it.items, it.body)
      KP_PARTS(Try, it.body, it.handlers, it.else_body, it.finally_body)
      KP_PARTS(Match, it.subject, it.cases)
      KP_PARTS(FunctionDef, it.decorators, it.name, it.type_parameters, it.parameters,
               Maybe{it.returns}, it.body)
      KP_PARTS(ClassDef, it.decorators, it.name, it.type_parameters, it.bases, it.keywords, it.body)
      KP_PARTS(ErrorStmt, it.body)
      default: return;
    }
  }

#undef KP_PARTS

  const Expr* parent_ = nullptr;
};

}  // namespace

Nodes nodes_of(Block body) {
  Walk walk;
  walk.visit(body);
  return std::move(walk.nodes);
}

}  // namespace kp::fuzz
