#pragma once

#include "python/containers.h"
#include "python/signature.h"

namespace kp::py {

class Code;

/// A variable that nested functions share.
class Cell final : public Object {
 public:
  static Type py_type;

  explicit Cell(Value value = {}) : Object(py_type), value(std::move(value)) {}
  void visit_references(Visitor& visit) override { visit(value); }

  Value value;  ///< Empty while unbound.
};

/// A function written in Python. Its syntax tree lasts until the end of the run.
class Function final : public Object {
 public:
  static Type py_type;

  /// `defaults` has a value for each optional parameter, and `cells` for each variable of the
  /// closure.
  Function(Code& code, Dict& globals, std::span<const Value> defaults = {},
           std::vector<Value> cells = {});

  /// Null for a lambda.
  const syntax::FunctionDef* definition() const;
  Span span() const;
  Dict& globals() const { return *globals_; }
  /// With the values of the defaults.
  const Signature& signature() const { return signature_; }
  /// By parameter name, and "return". They are strings under `from __future__ import annotations`.
  Dict& annotations();
  /// The cell of a variable of an enclosing function that this one uses, or null.
  Cell* find_cell(Name variable) const;
  /// What a name that is not local means in the body: closure, then globals, then builtins. Empty
  /// if it is unbound.
  Value find_nonlocal(Name variable) const;

  Code& code() const { return *code_; }
  const std::vector<Value>& cells() const { return cells_; }

  Value call(const Args& args) override;
  Value descriptor_get(const Value& instance, Type& owner) override;
  std::string repr() override;
  void visit_references(Visitor& visit) override;

  Name name;
  Name qualified_name;

 private:
  static void define(Namespace& type);

  Code* code_;
  Ref<Dict> globals_;
  Signature signature_;
  Ref<Dict> annotations_;
  std::vector<Value> cells_;
  Value doc_, module_;  // Empty unless they have been assigned.
};

/// Any callable with its first argument filled in.
class BoundMethod final : public Object {
 public:
  static Type py_type;

  BoundMethod(Value function, Value self)
      : Object(py_type), function(std::move(function)), self(std::move(self)) {}

  Value get_attr(Name name) override;
  Value call(const Args& args) override;
  Value compare(CompareOperator op, const Value& other) override;
  int64_t hash() override;
  std::string repr() override;
  void visit_references(Visitor& visit) override;

  Value function;
  Value self;
};

}  // namespace kp::py
