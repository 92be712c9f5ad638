#include "python/compiler/scope.h"

#include "support/diagnostic.h"
#include "syntax/parts.h"

namespace kp::py {
namespace {

using namespace syntax;

class Analysis {
 public:
  explicit Analysis(Scopes& scopes) : scopes_(scopes) {}

  Scope of_function(const FunctionDef& function) {
    bind(function.parameters);
    walk(function.body);
    if (scope_.captured.erase(kSelf) > 0 && !function.parameters.empty()) {
      scope_.captured.insert(function.parameters[0].name.text);
    }
    bound_.insert(kSelf);
    return finish();
  }

  Scope of_class(const ClassDef& definition) {
    walk(definition.body);
    // The scopes inside a class do not see its variables.
    scope_.captured.erase("__class__");
    scope_.free = std::move(used_);
    scope_.free.insert(scope_.captured.begin(), scope_.captured.end());
    return std::move(scope_);
  }

  Scope of_lambda(const Lambda& lambda) {
    bind(lambda.parameters);
    walk(lambda.body);
    return finish();
  }

  Scope of_comprehension(const Comprehension& comprehension) {
    is_comprehension_ = true;
    scope_.is_generator = comprehension.form == Comprehension::Form::Generator;
    for (const ForClause& clause : comprehension.clauses) {
      if (&clause != comprehension.clauses.data()) walk(clause.iterable);
      assign(clause.target);
      walk(clause.conditions);
    }
    walk(comprehension.key, comprehension.element);
    return finish();
  }

 private:
  Scope finish() {
    used_.insert(scope_.captured.begin(), scope_.captured.end());
    for (const std::string_view name : used_) {
      if (!bound_.contains(name) && !globals_.contains(name)) scope_.free.insert(name);
    }
    return std::move(scope_);
  }

  void bind(std::string_view name) {
    if (name.empty() || globals_.contains(name) || nonlocals_.contains(name)) return;
    if (bound_.insert(name).second) scope_.locals.push_back(name);
  }
  void bind(List<Parameter> parameters) {
    for (const Parameter& parameter : parameters) bind(parameter.name.text);
  }
  void bind(List<TypeParameter> parameters) {
    for (const TypeParameter& parameter : parameters) bind(parameter.name.text);
  }
  void bind_by_walrus(std::string_view name) {
    if (!is_comprehension_) return bind(name);
    scope_.escaping.push_back(name);
    used_.insert(name);
  }

  void declare(List<Identifier> names, NameSet& set, std::string_view keyword) {
    for (const Identifier& name : names) {
      if (bound_.contains(name.text)) {
        throw error("SyntaxError", "name '{}' is assigned to before {} declaration", name.text,
                    keyword)
            .at(name.span)
            .help("move the declaration to the top of the function");
      }
      set.insert(name.text);
      used_.insert(name.text);
    }
  }

  void enclose(const Scope& inner) {
    scope_.captured.insert(inner.free.begin(), inner.free.end());
    for (const std::string_view name : inner.escaping) bind_by_walrus(name);
  }

  void assign(const Expr* target) {
    if (target == nullptr) return;
    switch (target->kind) {
      case ExprKind::Name: return bind(target->as<Name>().id);
      case ExprKind::Starred: return assign(target->as<Starred>().value);
      case ExprKind::Tuple: return assign(target->as<Tuple>().items);
      case ExprKind::ListDisplay: return assign(target->as<ListDisplay>().items);
      default: return walk(target);
    }
  }
  void assign(Exprs targets) {
    for (const Expr* target : targets) assign(target);
  }

  template <typename First, typename Second, typename... Rest>
  void walk(const First& first, const Second& second, const Rest&... rest) {
    walk(first);
    walk(second, rest...);
  }
  template <typename Item>
  void walk(List<Item> items) {
    for (const Item& item : items) walk(item);
  }
  void walk(const Keyword& keyword) { walk(keyword.value); }
  void walk(const Parameter& parameter) { walk(parameter.annotation, parameter.default_value); }
  void walk(const Branch& branch) { walk(branch.condition, branch.body); }
  void walk(const MatchCase& option) { walk(option.pattern, option.guard, option.body); }
  void walk(const ImportName& import) { bind(bound_name(import)); }
  void walk(const WithItem& item) {
    walk(item.context);
    assign(item.target);
  }
  void walk(const Handler& handler) {
    bind(handler.name.text);
    walk(handler.type, handler.body);
  }
  void walk(const Expr* node);
  void walk(const Pattern* node);
  void walk(const Stmt* node);
  void walk_binding(const Stmt& node);

  Scopes& scopes_;
  Scope scope_;
  NameSet bound_, used_, globals_, nonlocals_;
  bool is_comprehension_ = false;
};

void Analysis::walk(const Expr* node) {
  if (node == nullptr) return;
  switch (node->kind) {
    case ExprKind::Name: used_.insert(node->as<Name>().id); break;
    case ExprKind::Call:
      if (is_bare_super(node->as<Call>())) used_.insert({"__class__", kSelf});
      break;
    case ExprKind::NamedExpr: bind_by_walrus(node->as<NamedExpr>().target->id); break;
    case ExprKind::Comprehension:
      walk(node->as<Comprehension>().clauses[0].iterable);
      return enclose(scopes_.of(*node));
    case ExprKind::Lambda: walk(node->as<Lambda>().parameters); return enclose(scopes_.of(*node));
    case ExprKind::Yield:
    case ExprKind::YieldFrom: scope_.is_generator = true; break;
    default: break;
  }
  for_each_operand(*node, [&](const Expr& operand) { walk(&operand); });
}

void Analysis::walk(const Pattern* node) {
  for_each_part(
      *node, [&](const Expr& value) { walk(&value); }, [&](Identifier name) { bind(name.text); });
}

void Analysis::walk(const Stmt* node) {
  switch (node->kind) {
    case StmtKind::ExprStmt: return walk(node->as<ExprStmt>().value);
    case StmtKind::Return: return walk(node->as<Return>().value);
    case StmtKind::Raise: return walk(node->as<Raise>().exception, node->as<Raise>().cause);
    case StmtKind::Assert: return walk(node->as<Assert>().condition, node->as<Assert>().message);
    case StmtKind::Import: return walk(node->as<Import>().names);
    case StmtKind::ImportFrom: return walk(node->as<ImportFrom>().names);
    case StmtKind::Global: return declare(node->as<Global>().names, globals_, "global");
    case StmtKind::Nonlocal: return declare(node->as<Nonlocal>().names, nonlocals_, "nonlocal");
    case StmtKind::If: return walk(node->as<If>().branches, node->as<If>().else_body);
    case StmtKind::With: return walk(node->as<With>().items, node->as<With>().body);
    case StmtKind::Match: return walk(node->as<Match>().subject, node->as<Match>().cases);
    case StmtKind::While: {
      const auto& loop = node->as<While>();
      return walk(loop.condition, loop.body, loop.else_body);
    }
    case StmtKind::Try: {
      const auto& attempt = node->as<Try>();
      return walk(attempt.body, attempt.handlers, attempt.else_body, attempt.finally_body);
    }
    default: return walk_binding(*node);
  }
}

void Analysis::walk_binding(const Stmt& node) {
  if (const auto* assignment = node.try_as<Assign>()) {
    assign(assignment->targets);
    walk(assignment->value);
  } else if (const auto* update = node.try_as<AugAssign>()) {
    assign(update->target);
    walk(update->value);
  } else if (const auto* declaration = node.try_as<AnnAssign>()) {
    assign(declaration->target);
    walk(declaration->annotation, declaration->value);
  } else if (const auto* deletion = node.try_as<Delete>()) {
    assign(deletion->targets);
  } else if (const auto* loop = node.try_as<For>()) {
    assign(loop->target);
    walk(loop->iterable, loop->body, loop->else_body);
  } else if (const auto* alias = node.try_as<TypeAlias>()) {
    bind(alias->name.text);
    bind(alias->type_parameters);
    walk(alias->value);
  } else if (const auto* function = node.try_as<FunctionDef>()) {
    bind(function->name.text);
    bind(function->type_parameters);
    walk(function->decorators, function->parameters, function->returns);
    enclose(scopes_.of(node));
  } else if (const auto* definition = node.try_as<ClassDef>()) {
    bind(definition->name.text);
    bind(definition->type_parameters);
    walk(definition->decorators, definition->bases, definition->keywords);
    enclose(scopes_.of(node));
  }
}

}  // namespace

const Scope& Scopes::of(const Stmt& definition) {
  if (const auto found = known_.find(&definition); found != known_.end()) return found->second;
  Analysis analysis(*this);
  Scope scope = definition.is<FunctionDef>() ? analysis.of_function(definition.as<FunctionDef>())
                                             : analysis.of_class(definition.as<ClassDef>());
  return known_[&definition] = std::move(scope);
}

const Scope& Scopes::of(const Expr& expression) {
  if (const auto found = known_.find(&expression); found != known_.end()) return found->second;
  Analysis analysis(*this);
  Scope scope = expression.is<Lambda>() ? analysis.of_lambda(expression.as<Lambda>())
                                        : analysis.of_comprehension(expression.as<Comprehension>());
  return known_[&expression] = std::move(scope);
}

bool is_bare_super(const Call& call) {
  const auto* callee = call.callee->try_as<Name>();
  return callee != nullptr && callee->id == "super" && call.arguments.empty() &&
         call.keywords.empty();
}

std::string_view bound_name(const ImportName& import) {
  const std::string_view path = import.name.text;
  return import.alias.empty() ? path.substr(0, path.find('.')) : import.alias.text;
}

}  // namespace kp::py
