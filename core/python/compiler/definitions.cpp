// Variables, and the code of functions, classes and comprehensions.

#include <algorithm>

#include "python/compiler/compiler.h"
#include "python/evaluator/intrinsics.h"

namespace kp::py {
namespace {

using Kind = Code::Kind;
using Form = syntax::Comprehension::Form;

const Scope& scope_of(const Code& code) {
  Scopes& scopes = code.program.scopes();
  return code.statement ? scopes.of(*code.statement) : scopes.of(*code.expression);
}

/// Errs towards true. It spares analysing the methods of a class before they are called.
bool may_use_class_cell(Span span) {
  const std::string_view text = span.text();
  return text.find("super") != std::string_view::npos ||
         text.find("__class__") != std::string_view::npos;
}

}  // namespace

void compile(Code& code) { Compiler(code).compile_body(); }

void Compiler::compile_body() {
  declare_variables();
  switch (code_.kind) {
    case Kind::Module:
      out_.emit_constant(docstring_of(code_.program.body()));
      store("__doc__");
      [[fallthrough]];
    case Kind::Snippet: block(code_.program.body()); break;
    case Kind::Function: block(code_.statement->as<syntax::FunctionDef>().body); break;
    case Kind::Class: class_body(code_.statement->as<syntax::ClassDef>()); break;
    case Kind::Comprehension:
      comprehension_body(code_.expression->as<syntax::Comprehension>());
      break;
    case Kind::Expression:
      expression(*code_.expression);
      out_.emit(Op::Return);
      break;
    case Kind::Lambda:
      expression(*code_.expression->as<syntax::Lambda>().body);
      out_.emit(Op::Return);
      break;
  }
  out_.emit_constant(None);
  out_.emit(Op::Return);
  out_.finish();
}

int32_t Compiler::add_variable(Name name, bool is_cell) {
  const auto slot = static_cast<int32_t>(code_.variables.size());
  code_.variables.push_back({name, is_cell});
  return slots_[name.text()] = slot;
}

void Compiler::declare_variables() {
  const Scope* scope = code_.has_local_slots() ? &scope_of(code_) : nullptr;
  const auto add_local = [&](Name name) {
    const bool is_cell = scope->captured.contains(name.text());
    const int32_t slot = add_variable(name, is_cell);
    if (is_cell) out_.emit(Op::MakeCell, slot);
  };
  for (const Signature::Parameter& parameter : code_.signature.parameters())
    add_local(parameter.name);
  for (const Name name : code_.closure) {
    // A parameter hides the class's cell, which is the only variable that comes unasked.
    add_variable(slots_.contains(name.text()) ? "<hidden>"_n : name, /*is_cell=*/true);
  }
  if (scope == nullptr) return;
  code_.is_generator = scope->is_generator;
  for (const std::string_view name : scope->locals) {
    if (!slots_.contains(name)) add_local(Name(name));
  }
}

void Compiler::class_body(const syntax::ClassDef& definition) {
  out_.emit_named(Op::LoadGlobal, "__name__"_n);
  store("__module__");
  out_.emit_constant(code_.qualified_name.value());
  store("__qualname__");
  if (syntax::docstring(definition.body)) {
    out_.emit_constant(docstring_of(definition.body));
    store("__doc__");
  }
  if (!may_use_class_cell(definition.span)) return block(definition.body);
  const int32_t cell = add_variable("__class__"_n, /*is_cell=*/true);
  out_.emit(Op::MakeCell, cell);
  block(definition.body);
  out_.emit(Op::LoadSlot, cell);
  out_.emit(Op::Copy, 1);
  store("__classcell__");
  out_.emit(Op::Return);
}

void Compiler::load(std::string_view name) {
  const auto found = globals_.contains(name) ? slots_.end() : slots_.find(name);
  const int32_t slot = found == slots_.end() ? kNowhere : found->second;
  if (!code_.has_local_slots() && code_.kind != Kind::Module && !globals_.contains(name)) {
    return out_.emit_named(Op::LoadName, mangled(name), slot);
  }
  if (slot == kNowhere)
    return out_.emit_named(code_.borrows_names ? Op::LoadName : Op::LoadGlobal, Name(name),
                           kNowhere);
  out_.emit(code_.variables[slot].is_cell ? Op::LoadCell : Op::LoadSlot, slot);
}

void Compiler::store(std::string_view name) {
  const auto found = globals_.contains(name) ? slots_.end() : slots_.find(name);
  if (found != slots_.end() && (code_.has_local_slots() || nonlocals_.contains(name))) {
    return out_.emit(code_.variables[found->second].is_cell ? Op::StoreCell : Op::StoreSlot,
                     found->second);
  }
  const bool is_global =
      code_.has_local_slots() || code_.kind == Kind::Module || globals_.contains(name);
  out_.emit_named(is_global ? Op::StoreGlobal : Op::StoreName,
                  is_global ? Name(name) : mangled(name));
}

void Compiler::unbind(std::string_view name) {
  out_.emit_constant({});
  store(name);
}

void Compiler::declare_nonlocal(const syntax::Identifier& name) {
  if (std::find(code_.closure.begin(), code_.closure.end(), name.text) == code_.closure.end()) {
    throw error("SyntaxError", "no binding for nonlocal '{}' found", name.text)
        .at(name.span)
        .help("`nonlocal` is for a variable of an enclosing function; use `global` for a module's");
  }
  nonlocals_.insert(name.text);
}

Name Compiler::mangled(std::string_view name) const {
  const size_t start = code_.class_name.find_first_not_of('_');
  if (start == std::string_view::npos || !name.starts_with("__") || name.ends_with("__"))
    return Name(name);
  return Name(kp::format("_{}{}", code_.class_name.substr(start), name));
}

Code& Compiler::add_child(Kind kind, Span span, std::string_view name) {
  Code& child = code_.program.add_code(kind, span);
  child.name = child.qualified_name = Name(name);
  if (code_.kind >= Kind::Class) {
    const char* link = code_.kind == Kind::Class ? "." : ".<locals>.";
    child.qualified_name = Name(kp::format("{}{}{}", code_.qualified_name, link, name));
  }
  child.class_name = kind == Kind::Class ? name : code_.class_name;
  child.self_name = code_.self_name;
  return child;
}

void Compiler::capture(Code& child) {
  const auto pass = [&](std::string_view name) {
    const auto found = slots_.find(name);
    if (found == slots_.end() || !code_.variables[found->second].is_cell) return;
    child.closure.emplace_back(name);
    child.closure_slots.push_back(found->second);
  };
  if (code_.has_local_slots() || !code_.closure.empty()) {
    for (const std::string_view name : scope_of(child).free)
      pass(name == kSelf ? code_.self_name : name);
  } else if (!slots_.empty() && may_use_class_cell(child.span)) {
    pass("__class__");
  }
}

void Compiler::make_function(Code& child, syntax::List<syntax::Parameter> parameters) {
  std::vector<Signature::Parameter> declared;
  declared.reserve(parameters.size());
  size_t default_count = 0;
  for (const syntax::Parameter& parameter : parameters) {
    declared.push_back(
        {Name(parameter.name.text), parameter.kind, parameter.default_value != nullptr});
    if (parameter.default_value == nullptr) continue;
    expression(*parameter.default_value);
    ++default_count;
  }
  child.signature = Signature(std::move(declared));
  capture(child);
  code_.children.push_back(&child);
  out_.emit(Op::MakeFunction, default_count, static_cast<int32_t>(code_.children.size() - 1));
}

void Compiler::annotate(const syntax::FunctionDef& definition) {
  size_t operand_count = 1;
  const auto add = [&](std::string_view name, const syntax::Expr* annotation) {
    if (annotation == nullptr) return;
    out_.emit_constant(Name(name).value());
    expression(*annotation);
    operand_count += 2;
  };
  for (const syntax::Parameter& parameter : definition.parameters)
    add(parameter.name.text, parameter.annotation);
  add("return", definition.returns);
  if (operand_count > 1) out_.emit_intrinsic(intrinsics::annotate_function, operand_count);
}

void Compiler::decorate(syntax::Exprs decorators, FunctionRef<void()> definition) {
  expressions(decorators);
  definition();
  for (size_t i = decorators.size(); i-- > 0;) {
    const At at(out_, decorators[i]->span);
    out_.emit_call(Op::Call, 1);
  }
}

/// They become ordinary variables of the scope around the definition.
void Compiler::type_parameters(syntax::List<syntax::TypeParameter> parameters) {
  constexpr const char* kMakers[] = {"TypeVar", "TypeVarTuple", "ParamSpec"};
  for (const syntax::TypeParameter& parameter : parameters) {
    out_.emit_constant(kMakers[static_cast<int>(parameter.kind)]);
    out_.emit_intrinsic(intrinsics::from_typing, 1);
    out_.emit_constant(parameter.name.text);
    out_.emit_call(Op::Call, 1);
    store(parameter.name.text);
  }
}

void Compiler::function_definition(const syntax::FunctionDef& definition) {
  const At at(out_, definition.name.span);
  type_parameters(definition.type_parameters);
  decorate(definition.decorators, [&] {
    Code& child = add_child(Kind::Function, definition.span, definition.name.text);
    child.statement = &definition;
    child.self_name = definition.parameters.empty() ? "" : definition.parameters[0].name.text;
    make_function(child, definition.parameters);
    if (!code_.program.defers_annotations()) annotate(definition);
  });
  store(definition.name.text);
}

void Compiler::class_definition(const syntax::ClassDef& definition) {
  const At at(out_, definition.name.span);
  type_parameters(definition.type_parameters);
  decorate(definition.decorators, [&] {
    Code& child = add_child(Kind::Class, definition.span, definition.name.text);
    child.statement = &definition;
    make_function(child, {});
    list_of(definition.bases);
    if (!definition.type_parameters.empty()) {
      out_.emit_constant("Generic");
      out_.emit_intrinsic(intrinsics::from_typing, 1);
      for (const syntax::TypeParameter& parameter : definition.type_parameters)
        load(parameter.name.text);
      out_.emit(Op::BuildTuple, definition.type_parameters.size());
      out_.emit(Op::LoadItem);
      out_.emit_intrinsic(intrinsics::append_item, 2);
    }
    keyword_dict(definition.keywords);
    out_.emit_intrinsic(intrinsics::build_class, 3);
  });
  store(definition.name.text);
}

void Compiler::lambda(const syntax::Lambda& node) {
  Code& child = add_child(Kind::Lambda, node.span, "<lambda>");
  child.expression = &node;
  make_function(child, node.parameters);
}

/// A function of its own, which is called with the first clause's iterator.
void Compiler::comprehension(const syntax::Comprehension& node) {
  static constexpr syntax::Parameter kIterator{syntax::Parameter::Kind::PositionalOnly,
                                               {"<iterator>"}};
  Code& child = add_child(Kind::Comprehension, node.span, "<genexpr>");
  child.expression = &node;
  if (node.form != Form::Generator) {
    child.name = code_.name;
    child.borrows_names =
        code_.borrows_names || code_.kind == Kind::Snippet || code_.kind == Kind::Expression;
  }
  make_function(child, {&kIterator, 1});
  {
    const At at(out_, node.clauses[0].iterable->span);
    expression(*node.clauses[0].iterable);
    out_.emit(Op::GetIterator);
  }
  out_.emit_call(Op::Call, 1);
}

void Compiler::comprehension_body(const syntax::Comprehension& node) {
  if (node.form == Form::Generator) return comprehension_loop(node, 0, kNowhere);
  const Temporary result(out_);
  out_.emit_intrinsic(node.form == Form::Dict ? intrinsics::build_dict : intrinsics::build_list, 0);
  if (node.form == Form::Set) out_.emit_intrinsic(intrinsics::list_to_set, 1);
  out_.emit(Op::StoreSlot, result);
  comprehension_loop(node, 0, result);
  out_.emit(Op::LoadSlot, result);
  out_.emit(Op::Return);
}

void Compiler::comprehension_loop(const syntax::Comprehension& node, size_t clause,
                                  int32_t result) {
  if (clause == node.clauses.size()) {
    if (node.form == Form::Set || node.form == Form::Dict) out_.emit(Op::LoadSlot, result);
    if (node.key != nullptr) expression(*node.key);
    expression(*node.element);
    switch (node.form) {
      case Form::List: return out_.emit(Op::Append, result);
      case Form::Set: return out_.emit_effect(intrinsics::add_to_set, 2);
      case Form::Dict: return out_.emit_effect(intrinsics::add_to_dict, 3);
      case Form::Generator: out_.emit(Op::Yield); return out_.emit(Op::Pop);
    }
  }
  const syntax::ForClause& loop = node.clauses[clause];
  const int32_t iterator = clause == 0 ? 0 : out_.take_slot();
  if (clause > 0) {
    const At at(out_, loop.iterable->span);
    expression(*loop.iterable);
    out_.emit(Op::GetIterator);
    out_.emit(Op::StoreSlot, iterator);
  }
  const Label top = out_.new_label(), again = out_.new_label(), done = out_.new_label();
  out_.bind(top);
  out_.emit_jump(Op::ForEach, done, iterator);
  assign(*loop.target);
  for (const syntax::Expr* condition : loop.conditions) jump_if(*condition, false, again);
  comprehension_loop(node, clause + 1, result);
  out_.bind(again);
  out_.emit_jump(Op::Loop, top);
  out_.bind(done);
}

}  // namespace kp::py
