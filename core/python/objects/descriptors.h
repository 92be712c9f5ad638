#pragma once

#include "python/object.h"

namespace kp::py {

class Property final : public Object {
 public:
  static Type py_type;

  explicit Property(Value getter = None, Value setter = None)
      : Object(py_type), getter_(std::move(getter)), setter_(std::move(setter)) {}

  Value descriptor_get(const Value& instance, Type& owner) override;
  void descriptor_set(const Value& instance, const Value& value) override;
  void visit_references(Visitor& visit) override;

 private:
  static void define(Namespace& type);
  Value copy_with(Value Property::* accessor, const Value& function);
  const Value& require(const Value& accessor, std::string_view role, const Value& instance) const;

  Value getter_;
  Value setter_;
  Value deleter_ = None;
};

/// What `staticmethod` and `classmethod` have in common.
class MethodDecorator : public Object {
 public:
  Value get_attr(Name name) override;
  void visit_references(Visitor& visit) override { visit(function); }

  Value function;

 protected:
  MethodDecorator(Type& type, Value function) : Object(type), function(std::move(function)) {}
};

class StaticMethod final : public MethodDecorator {
 public:
  static Type py_type;

  explicit StaticMethod(Value function) : MethodDecorator(py_type, std::move(function)) {}

  Value descriptor_get(const Value& /*instance*/, Type& /*owner*/) override { return function; }
  Value call(const Args& args) override;
};

class ClassMethod final : public MethodDecorator {
 public:
  static Type py_type;

  explicit ClassMethod(Value function) : MethodDecorator(py_type, std::move(function)) {}

  Value descriptor_get(const Value& instance, Type& owner) override;
};

/// `super(after, self)`.
class Super final : public Object {
 public:
  static Type py_type;

  Super(Ref<Type> after, Value self);

  Value get_attr(Name name) override;
  std::string repr() override;
  void visit_references(Visitor& visit) override;

 private:
  Ref<Type> after_;
  Value self_;
  bool self_is_subclass_;
};

}  // namespace kp::py
