#include "python/objects/descriptors.h"

#include <algorithm>

#include "python/function.h"
#include "python/native.h"
#include "python/objects/attributes.h"

namespace kp::py {
namespace {

template <typename Decorator>
void define_decorator(Namespace& type) {
  type.constructor("decorator", [](const Args& /*args*/) { return make<Decorator>(None); });
  type.def("__init__(self, function, /)",
           [](Decorator& self, Arg function) { self.function = function; });
  type.property("__func__", [](Decorator& self) { return self.function; });
  type.alias("__wrapped__", "__func__");
}

void define_super(Namespace& type) {
  type.constructor("super(type=?, self=?, /)", [](Type* after, Arg self) {
    if (after == nullptr || !self) {
      throw Error("RuntimeError", "super(): no arguments")
          .help("call it inside a method, or pass the class and the instance");
    }
    return make<Super>(after, self);
  });
}

}  // namespace

Type Property::py_type = Type::native<Property>("property", define, {.has_attributes = true});
Type StaticMethod::py_type = Type::native<StaticMethod>(
    "staticmethod", define_decorator<StaticMethod>, {.has_attributes = true});
Type ClassMethod::py_type = Type::native<ClassMethod>("classmethod", define_decorator<ClassMethod>,
                                                      {.has_attributes = true});
Type Super::py_type = Type::native<Super>("super", define_super);

void Property::define(Namespace& type) {
  type.constructor("property", [](const Args& /*args*/) { return make<Property>(); });
  type.def("__init__(self, fget=None, fset=None, fdel=None, doc=None)",
           [](Property& self, Arg getter, Arg setter, Arg deleter, Arg doc) {
             self.getter_ = getter;
             self.setter_ = setter;
             self.deleter_ = deleter;
             self.attributes().set("__doc__"_n, doc.is_none() && getter.as<Function>()
                                                    ? py::get_attr(getter, "__doc__"_n)
                                                    : doc);
           });
  const auto accessor = [&](const char* name, const char* decorator, Value Property::* field) {
    type.property(name, [field](Property& self) { return self.*field; });
    type.def(decorator,
             [field](Property& self, Arg function) { return self.copy_with(field, function); });
  };
  accessor("fget", "getter(self, function, /)", &Property::getter_);
  accessor("fset", "setter(self, function, /)", &Property::setter_);
  accessor("fdel", "deleter(self, function, /)", &Property::deleter_);
  type.property("__isabstractmethod__", [](Property& self) {
    const Value flag = find_attr(self.getter_, "__isabstractmethod__"_n);
    return flag && py::truthy(flag);
  });
}

Value Property::copy_with(Value Property::* accessor, const Value& function) {
  Ref<Property> copy = make<Property>(getter_, setter_);
  copy->deleter_ = deleter_;
  (*copy).*accessor = function;
  return as_instance_of(type(), std::move(copy));
}

const Value& Property::require(const Value& accessor, std::string_view role,
                               const Value& instance) const {
  if (!accessor.is_none()) return accessor;
  const Value name = find_attr(getter_, "__name__"_n);
  throw error("AttributeError", "property {}of '{}' object has no {}",
              name ? py::repr(name) + " " : "", type_of(instance).qualified_name(), role);
}

Value Property::descriptor_get(const Value& instance, Type& /*owner*/) {
  if (!instance) return this;
  return py::call(require(getter_, "getter", instance), Args(std::span(&instance, 1)));
}

void Property::descriptor_set(const Value& instance, const Value& value) {
  if (value) {
    py::call(require(setter_, "setter", instance), {instance, value});
  } else {
    py::call(require(deleter_, "deleter", instance), {instance});
  }
}

void Property::visit_references(Visitor& visit) {
  visit(getter_);
  visit(setter_);
  visit(deleter_);
}

Value MethodDecorator::get_attr(Name name) {
  const RecursionGuard guard;
  Value own = name == "__doc__"_n ? Value() : Object::get_attr(name);
  return own ? own : find_attr(function, name);
}

Value StaticMethod::call(const Args& args) { return py::call(function, args); }

Value ClassMethod::descriptor_get(const Value& /*instance*/, Type& owner) {
  return make<BoundMethod>(function, &owner);
}

Super::Super(Ref<Type> after, Value self)
    : Object(py_type), after_(std::move(after)), self_(std::move(self)) {
  Type* type = self_.as<Type>();
  self_is_subclass_ = type != nullptr && type->is_subclass_of(*after_);
  if (!self_is_subclass_ && !is_instance(self_, *after_)) {
    throw error(
        "TypeError",
        "super(type, obj): obj (instance of {}) is not an instance or subtype of type ({}).",
        type_name(self_), after_->name());
  }
}

Value Super::get_attr(Name name) {
  Type& owner = self_is_subclass_ ? *self_.as<Type>() : type_of(self_);
  const std::vector<Type*>& order = owner.mro();
  auto base = std::find(order.begin(), order.end(), after_.get());
  while (name != "__class__"_n && base != order.end() && ++base != order.end()) {
    if (const Value* member = (*base)->members().find(name)) {
      return bind_member(*member, self_is_subclass_ ? Value() : self_, owner);
    }
  }
  return Object::get_attr(name);
}

std::string Super::repr() {
  return kp::format("<super: <class '{}'>, <{} object>>", after_->name(), type_name(self_));
}

void Super::visit_references(Visitor& visit) {
  visit(after_);
  visit(self_);
}

}  // namespace kp::py
