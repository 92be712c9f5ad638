#include "python/function.h"

#include "python/evaluator/evaluator.h"
#include "python/interpreter.h"
#include "python/native.h"
#include "python/objects/comparison.h"

namespace kp::py {
namespace {

using Kind = Signature::Kind;

/// What a script sees as `function.__code__`.
class CodeView final : public Object {
 public:
  static Type py_type;
  static constexpr bool kIsLeaf = true;

  explicit CodeView(Code& code) : Object(py_type), code(code) {}

  Code& code;
};

size_t count_parameters(const Code& code, Kind kind) {
  size_t count = 0;
  for (const Signature::Parameter& parameter : code.signature.parameters())
    count += parameter.kind == kind;
  return count;
}

/// The named parameters, then `*args` and `**kwargs`, then the other variables.
Value variable_names(CodeView& view) {
  Code& code = view.code;
  if (!code.is_compiled()) compile(code);
  std::vector<Value> names, starred;
  for (const Signature::Parameter& parameter : code.signature.parameters()) {
    const bool is_starred = parameter.kind == Kind::VarArgs || parameter.kind == Kind::VarKeywords;
    (is_starred ? starred : names).push_back(parameter.name.value());
  }
  names.insert(names.end(), starred.begin(), starred.end());
  for (const Variable& variable :
       std::span(code.variables).subspan(names.size() + code.closure.size())) {
    if (variable.name && !variable.is_cell) names.push_back(variable.name.value());
  }
  return Tuple::of(names);
}

void define_code(Namespace& type) {
  type.property("co_name", [](CodeView& self) { return self.code.name.value(); });
  type.property("co_filename", [](CodeView& self) { return self.code.span.file->name(); });
  type.property("co_firstlineno", [](CodeView& self) {
    return self.code.span.file->position(self.code.span.begin).line;
  });
  type.property("co_argcount",
                [](CodeView& self) { return self.code.signature.positional_count(); });
  type.property("co_posonlyargcount",
                [](CodeView& self) { return count_parameters(self.code, Kind::PositionalOnly); });
  type.property("co_kwonlyargcount",
                [](CodeView& self) { return count_parameters(self.code, Kind::KeywordOnly); });
  type.property("co_varnames", variable_names);
  type.property("co_freevars", [](CodeView& self) {
    std::vector<Value> names;
    for (const Name name : self.code.closure) names.push_back(name.value());
    return Tuple::of(names);
  });
}

void define_cell(Namespace& type) {
  type.property("cell_contents", [](Cell& self) {
    if (!self.value) throw Error("ValueError", "Cell is empty");
    return self.value;
  });
}

void define_bound_method(Namespace& type) {
  type.constructor("method(function, instance, /)",
                   [](Arg function, Arg self) { return make<BoundMethod>(function, self); });
  type.property("__func__", [](BoundMethod& method) { return method.function; });
  type.property("__self__", [](BoundMethod& method) { return method.self; });
}

Value positional_defaults(Function& function) {
  std::vector<Value> defaults;
  for (const Signature::Parameter& parameter : function.signature().parameters()) {
    if (parameter.is_optional && parameter.kind <= Kind::Ordinary)
      defaults.push_back(parameter.default_value);
  }
  return defaults.empty() ? None : Tuple::of(defaults);
}

Value keyword_defaults(Function& function) {
  const Ref<Dict> defaults = make<Dict>();
  for (const Signature::Parameter& parameter : function.signature().parameters()) {
    if (parameter.is_optional && parameter.kind == Kind::KeywordOnly)
      defaults->set(parameter.name, parameter.default_value);
  }
  return defaults->size() == 0 ? None : defaults;
}

/// An annotation that was not evaluated along with its `def`. One that names something out of
/// reach stays text.
Value deferred_annotation(const Function& function, const syntax::Expr& annotation) {
  Program& program = function.code().program;
  if (program.has_text_annotations()) return annotation.span.text();
  Code& code = program.add_code(Code::Kind::Expression, annotation.span);
  code.name = code.qualified_name = function.name;
  code.expression = &annotation;
  try {
    return Interpreter::current().evaluator().run_body(*make<Function>(code, function.globals()),
                                                       function.globals());
  } catch (const Error& failure) {
    if (!matches(failure, "NameError")) throw;
    return annotation.span.text();
  }
}

}  // namespace

Type CodeView::py_type = Type::native<CodeView>("code", define_code);
Type Cell::py_type = Type::native<Cell>("cell", define_cell);
Type Function::py_type = Type::native<Function>("function", define, {.has_attributes = true});
Type BoundMethod::py_type = Type::native<BoundMethod>("method", define_bound_method);

void Function::define(Namespace& type) {
  for (const auto& [label, field] :
       {std::pair("__name__", &Function::name), {"__qualname__", &Function::qualified_name}}) {
    type.property(
        label, [field](Function& self) { return (self.*field).value(); },
        [field](Function& self, Str& text) { self.*field = Name(text); });
  }
  type.property(
      "__doc__",
      [](Function& self) {
        return self.doc_           ? self.doc_
               : self.definition() ? docstring_of(self.definition()->body)
                                   : None;
      },
      [](Function& self, Arg doc) { self.doc_ = doc; });
  type.property(
      "__module__",
      [](Function& self) {
        const Value* module = self.module_ ? &self.module_ : self.globals().find("__name__"_n);
        return module ? *module : None;
      },
      [](Function& self, Arg module) { self.module_ = module; });
  type.property(
      "__annotations__", [](Function& self) { return &self.annotations(); },
      [](Function& self, Dict& annotations) { self.annotations_ = &annotations; });
  type.property("__defaults__", positional_defaults, [](Function& self, Tuple* defaults) {
    const size_t count = self.signature_.positional_count();
    for (size_t back = 1; back <= count; ++back) {
      const bool has_default = defaults != nullptr && back <= defaults->size();
      self.signature_.set_default(count - back,
                                  has_default ? defaults->at(defaults->size() - back) : Value());
    }
  });
  type.property("__kwdefaults__", keyword_defaults);
  type.property("__globals__", [](Function& self) { return &self.globals(); });
  type.property("__closure__",
                [](Function& self) { return self.cells_.empty() ? None : Tuple::of(self.cells_); });
  type.property("__code__", [](Function& self) { return make<CodeView>(self.code()); });
}

Function::Function(Code& code, Dict& globals, std::span<const Value> defaults,
                   std::vector<Value> cells)
    : Object(py_type),
      name(code.name),
      qualified_name(code.qualified_name),
      code_(&code),
      globals_(&globals),
      signature_(code.signature),
      cells_(std::move(cells)) {
  for (size_t i = 0; !defaults.empty(); ++i) {
    if (!signature_.parameters()[i].is_optional) continue;
    signature_.set_default(i, defaults.front());
    defaults = defaults.subspan(1);
  }
}

const syntax::FunctionDef* Function::definition() const {
  return code_->statement ? code_->statement->try_as<syntax::FunctionDef>() : nullptr;
}

Span Function::span() const { return code_->span; }

Dict& Function::annotations() {
  if (annotations_) return *annotations_;
  const Ref<Dict> annotations = make<Dict>();
  if (definition() != nullptr && code_->program.defers_annotations()) {
    const auto add = [&](std::string_view key, const syntax::Expr* annotation) {
      if (annotation != nullptr)
        annotations->set(Name(key), deferred_annotation(*this, *annotation));
    };
    for (const syntax::Parameter& parameter : definition()->parameters)
      add(parameter.name.text, parameter.annotation);
    add("return", definition()->returns);
  }
  return *(annotations_ = annotations);
}

Cell* Function::find_cell(Name variable) const {
  for (size_t i = 0; i < cells_.size(); ++i) {
    if (code_->closure[i] == variable) return cells_[i].as<Cell>();
  }
  return nullptr;
}

Value Function::find_nonlocal(Name variable) const {
  if (const Cell* cell = find_cell(variable)) return cell->value;
  const Value* value = globals_->find(variable);
  if (value == nullptr) value = Interpreter::current().builtins().find(variable);
  return value ? *value : Value();
}

Value Function::call(const Args& args) {
  return Interpreter::current().evaluator().call(*this, args);
}

Value Function::descriptor_get(const Value& instance, Type& /*owner*/) {
  if (!instance) return this;
  return make<BoundMethod>(this, instance);
}

std::string Function::repr() {
  return kp::format("<function {} at {}>", qualified_name, static_cast<const void*>(this));
}

void Function::visit_references(Visitor& visit) {
  visit(globals_);
  signature_.visit_references(visit);
  visit(annotations_);
  visit(cells_);
  visit(doc_);
  visit(module_);
}

Value BoundMethod::get_attr(Name name) {
  const RecursionGuard guard;
  Value own = name == "__doc__"_n || name == "__dict__"_n ? Value() : Object::get_attr(name);
  return own ? own : find_attr(function, name);
}

Value BoundMethod::call(const Args& args) { return call_with_first(function, self, args); }

Value BoundMethod::compare(CompareOperator op, const Value& other) {
  const BoundMethod* method = other.as<BoundMethod>();
  if (method == nullptr || !is_equality(op)) return {};
  return answer_equality(op, self.is(method->self) && equals(function, method->function));
}

int64_t BoundMethod::hash() {
  return py::hash(function) ^ (self.is_object() ? self.object()->Object::hash() : py::hash(self));
}

std::string BoundMethod::repr() {
  const Value name = find_attr(function, "__qualname__"_n);
  return kp::format("<bound method {} of {}>", name ? py::str(name) : "?", py::repr(self));
}

void BoundMethod::visit_references(Visitor& visit) {
  visit(function);
  visit(self);
}

}  // namespace kp::py
