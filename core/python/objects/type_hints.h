#pragma once

#include "python/containers.h"

namespace kp::py {

/// Such as `list[int]`.
class GenericAlias final : public Object {
 public:
  static Type py_type;

  /// `arguments` is a tuple, or a single argument.
  GenericAlias(Value origin, const Value& arguments);

  Value get_attr(Name name) override;
  Value call(const Args& args) override;
  Value binary(BinaryOperator op, const Value& other, bool reflected) override;
  Value compare(CompareOperator op, const Value& other) override;
  Value get_item(const Value& key) override { return make<GenericAlias>(origin, key); }
  int64_t hash() override;
  std::string repr() override;
  void visit_references(Visitor& visit) override;

  Value origin;
  Ref<Tuple> arguments;
};

/// Such as `int | None`.
class UnionType final : public Object {
 public:
  static Type py_type;

  explicit UnionType(Ref<Tuple> members) : Object(py_type), members(std::move(members)) {}

  Value binary(BinaryOperator op, const Value& other, bool reflected) override;
  Value compare(CompareOperator op, const Value& other) override;
  int64_t hash() override;
  std::string repr() override;
  void visit_references(Visitor& visit) override { visit(members); }

  Ref<Tuple> members;
};

/// `Object::binary` for anything that `|` joins into a union.
Value union_operator(BinaryOperator op, const Value& self, const Value& other, bool reflected);

}  // namespace kp::py
