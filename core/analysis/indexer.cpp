// The walk over a tree that fills an `Index`.

#include <algorithm>
#include <utility>

#include "analysis/index.h"
#include "python/compiler/scope.h"
#include "support/format.h"
#include "syntax/parts.h"

namespace kp::analysis {
namespace {

using namespace syntax;

class Indexer {
 public:
  explicit Indexer(Index& index) : index_(index), scope_(&index.scopes.front()) {}

  template <typename Item>
  void walk(List<Item> items) {
    for (const Item& item : items) walk(item);
  }

 private:
  template <typename First, typename Second, typename... Rest>
  void walk(const First& first, const Second& second, const Rest&... rest) {
    walk(first);
    walk(second, rest...);
  }
  void walk(const Keyword& keyword) { walk(keyword.value); }
  void walk(const Branch& branch) { walk(branch.condition, branch.body); }
  void walk(const MatchCase& option) { walk(option.pattern, option.guard, option.body); }
  void walk(const TypeParameter& parameter) { bind(parameter.name); }
  void walk(const Parameter& parameter) {
    walk_annotation(parameter.annotation);
    walk(parameter.default_value);
  }
  void walk(const Handler& handler) {
    bind(handler.name);
    walk(handler.type, handler.body);
  }
  void walk(const Expr* node);
  void walk(const Pattern* node);
  void walk(const Stmt* node);
  void walk_statement(const Stmt& node);
  void note_call(const Call& call);
  void walk_comprehension(const Comprehension& comprehension);
  void walk_function(const FunctionDef& function);
  void walk_class(const ClassDef& definition);
  void walk_with(const With& with);
  void walk_import(const Import& import);
  void walk_import(const ImportFrom& import);
  void walk_fault(const ErrorStmt& fault);

  void walk_annotation(const Expr* annotation) {
    guarded(has_text_annotations_, [&] { walk(annotation); });
  }

  template <typename Action>
  void guarded(bool is_guarded, Action action) {
    const bool outer = std::exchange(is_guarded_, is_guarded_ || is_guarded);
    action();
    is_guarded_ = outer;
  }

  template <typename Action>
  void in_scope(Scope::Kind kind, Span span, Action action) {
    Scope* outer = scope_;
    scope_ = &index_.scopes.emplace_back(Scope{.kind = kind, .span = span, .parent = outer});
    open_scopes_.push_back(outer);
    action();
    open_scopes_.pop_back();
    scope_ = outer;
  }

  template <typename Node>
  void note(std::vector<Use<Node>>& uses, const Expr& node) {
    uses.push_back({&node.as<Node>(), scope_, is_guarded_});
  }

  void bind(Identifier name, Binding binding = {}) { bind_in(*scope_, name, std::move(binding)); }
  void bind_in(Scope& scope, Identifier name, Binding binding);
  void bind_parameters(List<Parameter> parameters);
  void bind_by_walrus(const NamedExpr& expression);
  void assign(const Expr* target, Binding binding = {});
  void assign_items(Exprs targets, const Expr* value);
  void declare(List<Identifier> names, bool is_global);

  Index& index_;
  Scope* scope_;
  /// Those around `scope_`, outermost first.
  std::vector<Scope*> open_scopes_;
  const Stmt* statement_ = nullptr;
  bool is_guarded_ = false;
  int condition_depth_ = 0;
  bool has_text_annotations_ = false;
};

void Indexer::bind_in(Scope& scope, Identifier name, Binding binding) {
  if (name.empty()) return;
  binding.name = name.text;
  binding.span = name.span;
  binding.scope = &scope;
  binding.statement = statement_;
  const auto declared = scope.declared.find(name.text);
  Scope& owner = declared != scope.declared.end() ? *declared->second : scope;
  owner.bindings[name.text].push_back(std::move(binding));
}

void Indexer::bind_parameters(List<Parameter> parameters) {
  for (const Parameter& parameter : parameters) {
    bind(parameter.name, {.kind = Binding::Kind::Parameter,
                          .value = parameter.default_value,
                          .annotation = parameter.annotation});
  }
}

void Indexer::bind_by_walrus(const NamedExpr& expression) {
  Scope* owner = scope_;
  for (size_t depth = open_scopes_.size(); owner->kind == Scope::Kind::Expression;) {
    owner = open_scopes_[--depth];
  }
  bind_in(*owner, {expression.target->id, expression.target->span}, {.value = expression.value});
}

void Indexer::assign(const Expr* target, Binding binding) {
  if (target == nullptr) return;
  switch (target->kind) {
    case ExprKind::Name: return bind({target->as<Name>().id, target->span}, std::move(binding));
    case ExprKind::Starred: return assign(target->as<Starred>().value);
    case ExprKind::Tuple: return assign_items(target->as<Tuple>().items, binding.value);
    case ExprKind::ListDisplay: return assign_items(target->as<ListDisplay>().items, binding.value);
    case ExprKind::Attribute:
      index_.doubtful_names.insert(target->as<Attribute>().name.text);
      return walk(target->as<Attribute>().object);
    default: return walk(target);
  }
}

void Indexer::assign_items(Exprs targets, const Expr* value) {
  const auto* values = value != nullptr ? value->try_as<Tuple>() : nullptr;
  const bool are_paired = values != nullptr && values->items.size() == targets.size();
  for (size_t i = 0; i < targets.size(); ++i) {
    assign(targets[i], {.value = are_paired ? values->items[i] : nullptr});
  }
}

void Indexer::declare(List<Identifier> names, bool is_global) {
  if (open_scopes_.empty()) return;
  for (const Identifier& name : names) {
    const auto binder = std::find_if(open_scopes_.rbegin(), open_scopes_.rend(), [&](Scope* outer) {
      return outer->bindings.contains(name.text);
    });
    Scope* enclosing = binder != open_scopes_.rend() ? *binder : open_scopes_.back();
    scope_->declared[name.text] = is_global ? open_scopes_.front() : enclosing;
  }
}

void Indexer::walk(const Expr* node) {
  if (node == nullptr) return;
  switch (node->kind) {
    case ExprKind::Name: return note(index_.names, *node);
    case ExprKind::StringLiteral: return note(index_.strings, *node);
    case ExprKind::Binary: note(index_.operations, *node); break;
    case ExprKind::Attribute: note(index_.attributes, *node); break;
    case ExprKind::Call: note_call(node->as<Call>()); break;
    case ExprKind::NamedExpr: bind_by_walrus(node->as<NamedExpr>()); break;
    case ExprKind::Comprehension: return walk_comprehension(node->as<Comprehension>());
    case ExprKind::Lambda:
      walk(node->as<Lambda>().parameters);
      return in_scope(Scope::Kind::Expression, node->span, [&] {
        bind_parameters(node->as<Lambda>().parameters);
        walk(node->as<Lambda>().body);
      });
    case ExprKind::ErrorExpr: return index_.faults.push_back(statement_);
    default: break;
  }
  for_each_operand(*node, [&](const Expr& operand) { walk(&operand); });
}

void Indexer::note_call(const Call& call) {
  note(index_.calls, call);
  const std::string_view callee = call.callee->is<Name>() ? last_name(call) : "";
  index_.has_hidden_bindings |= callee == "exec" || callee == "globals";
  if ((callee == "hasattr" || callee == "setattr") && call.arguments.size() >= 2) {
    if (const auto* name = call.arguments[1]->try_as<StringLiteral>()) {
      index_.doubtful_names.insert(name->value);
    }
  }
}

void Indexer::walk_comprehension(const Comprehension& comprehension) {
  walk(comprehension.clauses[0].iterable);
  in_scope(Scope::Kind::Expression, comprehension.span, [&] {
    for (const ForClause& clause : comprehension.clauses) {
      if (&clause != comprehension.clauses.data()) walk(clause.iterable);
      assign(clause.target);
      walk(clause.conditions);
    }
    walk(comprehension.key, comprehension.element);
  });
}

void Indexer::walk(const Pattern* node) {
  if (node == nullptr) return;
  for_each_part(
      *node, [&](const Expr& value) { walk(&value); }, [&](Identifier name) { bind(name); });
}

void Indexer::walk(const Stmt* node) {
  index_.statement_starts.push_back(node->span.begin);
  const Stmt* outer = std::exchange(statement_, node);
  walk_statement(*node);
  statement_ = outer;
}

void Indexer::walk_statement(const Stmt& node) {
  switch (node.kind) {
    case StmtKind::ExprStmt: return walk(node.as<ExprStmt>().value);
    case StmtKind::Assign:
      for (const Expr* target : node.as<Assign>().targets) {
        assign(target, {.value = node.as<Assign>().value});
      }
      return walk(node.as<Assign>().value);
    case StmtKind::AugAssign:
      assign(node.as<AugAssign>().target, {.kind = Binding::Kind::Update});
      return walk(node.as<AugAssign>().value);
    case StmtKind::AnnAssign: {
      const auto& declaration = node.as<AnnAssign>();
      assign(declaration.target,
             {.value = declaration.value, .annotation = declaration.annotation});
      walk_annotation(declaration.annotation);
      return walk(declaration.value);
    }
    case StmtKind::Delete: return walk(node.as<Delete>().targets);
    case StmtKind::Return: return walk(node.as<Return>().value);
    case StmtKind::Raise: return walk(node.as<Raise>().exception, node.as<Raise>().cause);
    case StmtKind::Assert: return walk(node.as<Assert>().condition, node.as<Assert>().message);
    case StmtKind::Import: return walk_import(node.as<Import>());
    case StmtKind::ImportFrom: return walk_import(node.as<ImportFrom>());
    case StmtKind::Global: return declare(node.as<Global>().names, true);
    case StmtKind::Nonlocal: return declare(node.as<Nonlocal>().names, false);
    case StmtKind::TypeAlias: return bind(node.as<TypeAlias>().name);
    case StmtKind::If:
      ++condition_depth_;
      walk(node.as<If>().branches, node.as<If>().else_body);
      --condition_depth_;
      return;
    case StmtKind::While:
      return walk(node.as<While>().condition, node.as<While>().body, node.as<While>().else_body);
    case StmtKind::For:
      assign(node.as<For>().target);
      return walk(node.as<For>().iterable, node.as<For>().body, node.as<For>().else_body);
    case StmtKind::With: return walk_with(node.as<With>());
    case StmtKind::Try: {
      const auto& attempt = node.as<Try>();
      guarded(!attempt.handlers.empty(), [&] { walk(attempt.body); });
      // A handler often holds the fallback for another version, which is never reached.
      guarded(true, [&] { walk(attempt.handlers); });
      return walk(attempt.else_body, attempt.finally_body);
    }
    case StmtKind::Match: return walk(node.as<Match>().subject, node.as<Match>().cases);
    case StmtKind::FunctionDef: return walk_function(node.as<FunctionDef>());
    case StmtKind::ClassDef: return walk_class(node.as<ClassDef>());
    case StmtKind::ErrorStmt: return walk_fault(node.as<ErrorStmt>());
    default: return;
  }
}

void Indexer::walk_function(const FunctionDef& function) {
  bind(function.name, {.kind = Binding::Kind::Function});
  walk(function.type_parameters, function.decorators, function.parameters);
  walk_annotation(function.returns);
  in_scope(Scope::Kind::Function, function.span, [&] {
    scope_->function = &function;
    bind_parameters(function.parameters);
    walk(function.body);
  });
}

void Indexer::walk_class(const ClassDef& definition) {
  bind(definition.name, {.kind = Binding::Kind::Class});
  walk(definition.type_parameters, definition.decorators, definition.bases, definition.keywords);
  in_scope(Scope::Kind::Class, definition.span, [&] { walk(definition.body); });
}

void Indexer::walk_with(const With& with) {
  bool catches = false;
  for (const WithItem& item : with.items) {
    const std::string_view manager = last_name(*item.context);
    catches |= manager == "raises" || manager == "suppress" || manager.starts_with("assertRaises");
    walk(item.context);
    assign(item.target);
  }
  guarded(catches, [&] { walk(with.body); });
}

void Indexer::walk_import(const Import& import) {
  for (const ImportName& item : import.names) {
    const std::string_view name = py::bound_name(item);
    index_.imports.push_back({item.name, {}, is_guarded_ || condition_depth_ > 0});
    bind({name, item.alias.empty() ? item.name.span : item.alias.span},
         {.kind = Binding::Kind::Import,
          .path = std::string(item.alias.empty() ? name : item.name.text)});
  }
}

void Indexer::walk_import(const ImportFrom& import) {
  for (const ImportName& item : import.names) {
    const bool is_star = item.name.text == "*";
    has_text_annotations_ |= import.module.text == "__future__" && item.name.text == "annotations";
    index_.has_hidden_bindings |= is_star;
    if (import.level == 0) {
      index_.imports.push_back(
          {import.module, is_star ? Identifier{} : item.name, is_guarded_ || condition_depth_ > 0});
    }
    if (is_star) continue;
    bind(
        item.alias.empty() ? item.name : item.alias,
        {.kind = Binding::Kind::Import,
         .path = import.level == 0 ? kp::format("{}.{}", import.module.text, item.name.text) : ""});
  }
}

void Indexer::walk_fault(const ErrorStmt& fault) {
  index_.faults.push_back(&fault);
  const std::string_view text = fault.span.text();
  for (auto word = text.begin();
       (word = std::find_if(word, text.end(), is_word_byte)) != text.end();) {
    const auto end = std::find_if_not(word, text.end(), is_word_byte);
    index_.doubtful_names.emplace(word, end);
    word = end;
  }
  guarded(true, [&] { walk(fault.body); });
}

}  // namespace

Index::Index(const SourceFile& file, Block body) {
  scopes.push_back({.span = {&file, 0, static_cast<uint32_t>(file.text().size())}});
  Indexer(*this).walk(body);
  std::ranges::sort(statement_starts);
}

}  // namespace kp::analysis
