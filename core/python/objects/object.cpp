#include "python/object.h"

#include <algorithm>

#include "python/evaluator/importer.h"
#include "python/interpreter.h"
#include "python/native.h"
#include "python/numbers.h"
#include "python/objects/attributes.h"
#include "python/objects/heap.h"
#include "python/objects/instance.h"
#include "python/objects/iterators.h"

namespace kp::py {
namespace {

class Instance final : public Object {
 public:
  explicit Instance(Type& type) : Object(Object::py_type) { change_type(type); }
};

bool inherits_from_object(Type& type, Name method) {
  return type.lookup(method) == Object::py_type.lookup(method);
}

void reject_abstract(Type& type) {
  const Value* found = type.members().find("__abstractmethods__"_n);
  const Value abstract = found != nullptr ? *found : None;
  if (!truthy(abstract)) return;
  std::vector<std::string> names;
  iterate(abstract, [&](const Value& name) { names.push_back(repr(name)); });
  std::sort(names.begin(), names.end());
  throw error("TypeError",
              "Can't instantiate abstract class {} without an implementation for abstract "
              "method{} {}",
              type.name(), names.size() > 1 ? "s" : "", join(names));
}

Value object_new(const Args& args) {
  Type* type = args.size() > 0 ? args[0].as<Type>() : nullptr;
  if (type == nullptr) throw Error("TypeError", "object.__new__() needs a class");
  if (args.all().size() > 1) {
    if (!inherits_from_object(*type, "__new__"_n)) {
      throw Error("TypeError",
                  "object.__new__() takes exactly one argument (the type to instantiate)");
    }
    if (inherits_from_object(*type, "__init__"_n) && type->layout() == &Object::py_type) {
      throw error("TypeError", "{}() takes no arguments", type->name());
    }
  }
  return new_plain_instance(*type);
}

void object_init(const Args& args) {
  if (args.size() == 0) throw Error("TypeError", "object.__init__() needs an instance");
  if (args.all().size() > 1 && !inherits_from_object(type_of(args[0]), "__init__"_n)) {
    throw Error("TypeError",
                "object.__init__() takes exactly one argument (the instance to initialize)");
  }
}

Object& with_attributes(Arg self) {
  if (type_of(self).has_attributes()) return *self.object();
  throw error("AttributeError", "'{}' object has no attribute '__dict__'", type_name(self));
}

void reassign_class(Arg self, Type& other) {
  Type& current = type_of(self);
  if (!current.has_attributes() || !other.has_attributes() || current.layout() != other.layout()) {
    throw error("TypeError", "__class__ assignment: '{}' object layout differs from '{}'",
                other.name(), current.name());
  }
  as_instance_of(other, self);
}

void define_object(Namespace& type) {
  type.set("__doc__", None);
  type.static_method("__new__", object_new);
  type.def("__init__", object_init);
  type.class_method("__init_subclass__(cls)", [](Arg /*cls*/) {});
  type.class_method("__subclasshook__(cls, other)", [](Arg, Arg) { return NotImplemented; });
  type.def("__dir__(self)", [](Arg self) {
    const Ref<Set> names = make<Set>();
    for (const std::string_view name : attribute_names(self)) names->add(name);
    return make<List>(to_vector(names));
  });
  type.property("__class__", [](Arg self) { return &type_of(self); }, reassign_class);
  type.property(
      "__dict__", [](Arg self) { return &with_attributes(self).attributes(); },
      [](Arg self, Dict& contents) { with_attributes(self).replace_attributes(contents); });
}

/// Immutable values may be shared, so an instance of a subclass needs its own.
Value unshared(Value value) {
  if (!value.is_object() || is_big_int(value)) return make<BoxedNumber>(std::move(value));
  if (value.object()->reference_count() == 1 || !value.object()->type().is_native()) return value;
  if (const Str* text = value.as<Str>()) return text->text();
  if (Tuple* tuple = value.as<Tuple>()) return Tuple::of(tuple->items());
  if (const Bytes* bytes = value.as<Bytes>()) return make<Bytes>(bytes->data, bytes->is_mutable);
  return value;
}

Error lacks(const Object& object, std::string_view ability) {
  return error("TypeError", "'{}' object {}", object.type().name(), ability);
}

}  // namespace

Type Object::py_type = Type::native<Object>("object", define_object);

Value new_plain_instance(Type& type) {
  if (type.layout() != &Object::py_type) {
    throw error("TypeError", "cannot create '{}' instances", type.name());
  }
  reject_abstract(type);
  return make<Instance>(type);
}

Value as_instance_of(Type& type, Value fresh) {
  if (&type_of(fresh) == &type) return fresh;
  if (type_of(fresh).layout() != type.layout()) {
    throw error("TypeError", "{} is not a subtype of {}", type.name(), type_name(fresh));
  }
  fresh = unshared(std::move(fresh));
  fresh.object()->change_type(type);
  track(*fresh.object());
  return fresh;
}

Object::~Object() {
  Heap::untrack(*this);
  if (attributes_) attributes_->release();
  if (owns_type_) type_->release();
}

void Object::change_type(Type& type) {
  if (!type.is_native()) type.retain();
  if (owns_type_) type_->release();
  type_ = &type;
  owns_type_ = !type.is_native();
}

Dict& Object::attributes() {
  if (attributes_ == nullptr) attributes_ = make<Dict>().leak();
  return *attributes_;
}

void Object::replace_attributes(Dict& attributes) {
  attributes.retain();
  if (Dict* old = std::exchange(attributes_, &attributes)) old->release();
}

Value Object::get_attr(Name name) { return find_plain_attr(this, type(), name); }

void Object::set_attr(Name name, const Value& value) {
  const Value* member = type().lookup(name);
  if (member != nullptr && is_data_descriptor(*member)) return assign_member(*member, this, value);
  if (!type().has_attributes()) {
    throw member
        ? error("AttributeError", "'{}' object attribute '{}' is read-only", type().name(), name)
        : error("AttributeError",
                "'{}' object has no attribute '{}' and no __dict__ for setting new "
                "attributes",
                type().name(), name);
  }
  if (value) return attributes().set(name, value);
  if (!attributes().remove(name.value())) throw missing_attr(name);
}

Error Object::missing_attr(Name name) {
  const std::string missing = kp::format("'{}' object has no attribute '{}'", type().name(), name);
  return Interpreter::current().importer().is_library(type())
             ? unsupported_attribute(this, name, missing, type().name())
             : attribute_error(this, name, missing);
}

Value Object::descriptor_get(const Value& /*instance*/, Type& /*owner*/) { return this; }

void Object::descriptor_set(const Value& /*instance*/, const Value& value) {
  throw Error("AttributeError", value ? "__set__" : "__delete__");
}

Value Object::call(const Args& /*args*/) { throw lacks(*this, "is not callable"); }

Value Object::binary(BinaryOperator /*op*/, const Value& /*other*/, bool /*reflected*/) {
  return {};
}

Value Object::inplace(BinaryOperator /*op*/, const Value& /*other*/) { return {}; }

Value Object::unary(UnaryOperator /*op*/) { return {}; }

Value Object::compare(CompareOperator op, const Value& other) {
  if (op == CompareOperator::Eq && other.is(this)) return true;
  const Value* equal = op == CompareOperator::Ne ? type().lookup_override("__eq__"_n) : nullptr;
  if (equal == nullptr) return {};
  const Value answer = call_member(*equal, this, {other});
  return answer.is_not_implemented() ? Value() : Value(!py::truthy(answer));
}

Value Object::get_item(const Value& /*key*/) { throw lacks(*this, "is not subscriptable"); }

void Object::set_item(const Value& /*key*/, const Value& value) {
  throw lacks(*this, value ? "does not support item assignment" : "doesn't support item deletion");
}

bool Object::contains(const Value& item) {
  if (!is_iterable(this)) {
    throw error("TypeError", "argument of type '{}' is not iterable", type().name());
  }
  const Value iterator = py::iter(this);
  while (const Value candidate = py::next(iterator)) {
    if (equals(candidate, item)) return true;
  }
  return false;
}

int64_t Object::len() {
  throw error("TypeError", "object of type '{}' has no len()", type().name());
}

Value Object::iter() {
  if (type().has_hook(Hook::Next)) return this;
  if (type().lookup("__getitem__"_n)) return iterate_by_index(this);
  throw lacks(*this, "is not iterable");
}

Value Object::next() { throw lacks(*this, "is not an iterator"); }

bool Object::truthy() { return type().lookup("__len__"_n) == nullptr || py::len(this) != 0; }

int64_t Object::hash() { return static_cast<int64_t>(reinterpret_cast<uintptr_t>(this) >> 4); }

std::string Object::repr() {
  return kp::format("<{} object at {}>", full_name(type()), static_cast<const void*>(this));
}

std::string Object::str() { return py::repr(this); }

std::string Object::format(std::string_view spec) {
  if (spec.empty()) return py::str(this);
  throw error("TypeError", "unsupported format string passed to {}.__format__", type().name());
}

Value Object::to_index() { throw lacks(*this, "cannot be interpreted as an integer"); }

Value Object::to_int() {
  if (has_index(this)) return py::to_index(this);
  throw error("TypeError",
              "int() argument must be a string, a bytes-like object or a real number, not '{}'",
              type().name());
}

double Object::to_float() {
  if (has_index(this)) return as_double(py::to_index(this));
  throw error("TypeError", "must be real number, not {}", type().name());
}

}  // namespace kp::py
