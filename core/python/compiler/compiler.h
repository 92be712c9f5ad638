#pragma once

#include "python/compiler/assembler.h"
#include "support/function_ref.h"

namespace kp::py {

/// Turns the syntax tree of one `Code` into instructions. Nested code is only declared.
class Compiler {
 public:
  explicit Compiler(Code& code) : code_(code), out_(code) {}

  void compile_body();

 private:
  using Label = Assembler::Label;
  using Temporary = Assembler::Temporary;
  using At = Assembler::At;

  /// A statement that has work to do when `break`, `continue` or `return` leaves it.
  struct Enclosure {
    /// Emits that work. Null for a loop.
    const FunctionRef<void()>* leave = nullptr;
    int32_t outer_region = kNowhere;
    Label on_break{}, on_continue{};
  };

  // definitions.cpp: variables and nested code.
  int32_t add_variable(Name name, bool is_cell);
  void declare_variables();
  void class_body(const syntax::ClassDef& definition);
  void load(std::string_view name);
  void store(std::string_view name);
  void unbind(std::string_view name);
  void declare_nonlocal(const syntax::Identifier& name);
  Name mangled(std::string_view name) const;
  Code& add_child(Code::Kind kind, Span span, std::string_view name);
  void make_function(Code& child, syntax::List<syntax::Parameter> parameters);
  void capture(Code& child);
  void annotate(const syntax::FunctionDef& definition);
  void decorate(syntax::Exprs decorators, FunctionRef<void()> definition);
  void type_parameters(syntax::List<syntax::TypeParameter> parameters);
  void function_definition(const syntax::FunctionDef& definition);
  void class_definition(const syntax::ClassDef& definition);
  void lambda(const syntax::Lambda& node);
  void comprehension(const syntax::Comprehension& node);
  void comprehension_body(const syntax::Comprehension& node);
  void comprehension_loop(const syntax::Comprehension& node, size_t clause, int32_t result);

  // expressions.cpp
  void expression(const syntax::Expr& node);
  void expression_or(const syntax::Expr* node, const Value& fallback);
  void expressions(syntax::Exprs nodes);
  void list_of(syntax::Exprs items);
  void tuple_of(syntax::Exprs items);
  void dict_display(const syntax::DictDisplay& node);
  void keyword_dict(syntax::List<syntax::Keyword> keywords);
  void formatted_value(const syntax::FormattedValue& node);
  void unary(const syntax::Unary& node);
  void short_circuit(const syntax::BoolOp& node);
  void comparison(const syntax::Compare& node);
  void conditional(const syntax::Conditional& node);
  void attribute(Op op, const syntax::Attribute& node);
  void call(const syntax::Call& node);
  void yield_from(const syntax::YieldFrom& node);
  void jump_if(const syntax::Expr& condition, bool truth, Label target);
  /// Pops a value into a target.
  void assign(const syntax::Expr& target);
  void unpack(syntax::Exprs targets);
  void remove(const syntax::Expr& target);

  // statements.cpp
  void block(syntax::Block body);
  void statement(const syntax::Stmt& node);
  void assignment(const syntax::Assign& node);
  void augmented_assignment(const syntax::AugAssign& node);
  void annotated_assignment(const syntax::AnnAssign& node);
  void assertion(const syntax::Assert& node);
  void raise(const syntax::Raise& node);
  void import(const syntax::Import& node);
  void import_from(const syntax::ImportFrom& node);
  void branches(const syntax::If& node);
  void while_loop(const syntax::While& node);
  void for_loop(const syntax::For& node);
  void enclosed(Enclosure enclosure, FunctionRef<void()> body);
  /// `body`, with `leave` emitted at each jump out of it.
  void with_exit(int32_t outer_region, FunctionRef<void()> leave, FunctionRef<void()> body);
  void leave_enclosures(size_t remaining);
  void loop_exit(bool is_break);
  void return_statement(const syntax::Return& node);
  void with(syntax::List<syntax::WithItem> items, syntax::Block body);
  void try_except(const syntax::Try& node);
  void except_clause(const syntax::Handler& handler, int32_t exception, Label done);
  void try_finally(const syntax::Try& node);

  // patterns.cpp: each tests the value in the slot `subject`.
  void match(const syntax::Match& node);
  void pattern(const syntax::Pattern& node, int32_t subject, Label mismatch);
  void part_pattern(const syntax::Pattern& node, Label mismatch);
  void sequence_pattern(const syntax::SequencePattern& node, int32_t subject, Label mismatch);
  void mapping_pattern(const syntax::MappingPattern& node, int32_t subject, Label mismatch);
  void class_pattern(const syntax::ClassPattern& node, int32_t subject, Label mismatch);
  void or_pattern(const syntax::OrPattern& node, int32_t subject, Label mismatch);
  void capture_subject(const syntax::Identifier& name, int32_t subject);

  Code& code_;
  Assembler out_;
  std::unordered_map<std::string_view, int32_t> slots_;
  /// Declared so far.
  NameSet globals_, nonlocals_;
  std::vector<Enclosure> enclosures_;
};

}  // namespace kp::py
