#include "python/objects/attributes.h"

#include "python/exceptions.h"
#include "python/function.h"
#include "python/native.h"
#include "support/spelling.h"

namespace kp::py {
namespace {

/// The look-up before `__getattr__` has its turn.
Value find_declared_attr(const Value& object, Type& type, Name name) {
  if (const Value* custom = type.lookup_override("__getattribute__"_n)) {
    return call_member(*custom, object, {name.value()});
  }
  return object.object()->get_attr(name);
}

template <typename Lookup>
Value unless_attribute_error(Lookup lookup) {
  try {
    return lookup();
  } catch (const Error& failure) {
    if (!matches(failure, "AttributeError")) throw;
    return {};
  }
}

Value find_any_attr(const Value& object, Name name) {
  Type& type = type_of(object);
  if (!object.is_object() || type.has_plain_reads()) return find_plain_attr(object, type, name);
  const Value* member = type.lookup("__getattr__"_n);
  if (member == nullptr) return find_declared_attr(object, type, name);
  const Value fallback = *member;
  Value found = unless_attribute_error([&] { return find_declared_attr(object, type, name); });
  return found ? found : call_member(fallback, object, {name.value()});
}

Error missing_attribute(const Value& object, Name name) {
  if (object.is_object()) return object.object()->missing_attr(name);
  return attribute_error(object, name,
                         kp::format("'{}' object has no attribute '{}'", type_name(object), name));
}

void append_keys(Dict& dict, std::vector<std::string_view>& names) {
  for (const Dict::Entry& entry : dict.entries()) {
    if (const Str* key = entry.key.as<Str>()) names.emplace_back(key->text());
  }
}

void append_members(Type& type, std::vector<std::string_view>& names) {
  for (Type* base : type.mro()) append_keys(base->members(), names);
}

}  // namespace

bool is_data_descriptor(const Value& member) {
  if (!member.is_object()) return false;
  Type& type = member.object()->type();
  return type.has_hook(Hook::DescriptorSet) ||
         (!type.is_native() && (type.lookup("__set__"_n) || type.lookup("__delete__"_n)));
}

bool is_plain_method(const Value& member) {
  if (member.as<Function>()) return true;
  const NativeFunction* native = member.as<NativeFunction>();
  return native != nullptr && native->role() != NativeFunction::Role::Function;
}

Value bind_member(const Value& member, const Value& instance, Type& owner) {
  if (!member.is_object()) return member;
  const Ref<Object> descriptor = member.object();
  if (const Value* get = descriptor->type().lookup_override("__get__"_n)) {
    return call_member(*get, descriptor, {instance ? instance : None, &owner});
  }
  return descriptor->descriptor_get(instance, owner);
}

void assign_member(const Value& member, const Value& instance, const Value& value) {
  const Ref<Object> descriptor = member.object();
  const Value* custom = descriptor->type().lookup_override(value ? "__set__"_n : "__delete__"_n);
  if (custom == nullptr) return descriptor->descriptor_set(instance, value);
  const Value arguments[] = {instance, value};
  call_member(*custom, descriptor, Args(std::span(arguments, value ? 2 : 1)));
}

Value call_member(const Value& member, const Value& instance, const Args& args) {
  if (is_plain_method(member)) return call_with_first(Value(member), instance, args);
  const RecursionGuard guard;
  return call(bind_member(member, instance, type_of(instance)), args);
}

Value call_member(const Value& member, const Value& instance,
                  std::initializer_list<Value> arguments) {
  return call_member(member, instance, Args(std::span(arguments.begin(), arguments.size())));
}

Value find_plain_attr(const Value& instance, Type& type, Name name) {
  const Value* member = type.lookup(name);
  if (instance.is_object() && (member == nullptr || !is_data_descriptor(*member))) {
    if (Dict* attributes = instance.object()->attributes_if_any()) {
      if (const Value* own = attributes->find(name)) return *own;
    }
  }
  return member ? bind_member(*member, instance, type) : Value();
}

const Value* find_method(const Value& object, Name name) {
  if (!object.is_object()) return nullptr;
  Type& type = object.object()->type();
  if (!type.has_plain_reads() &&
      (type.has_hook(Hook::GetAttr) || type.lookup_override("__getattribute__"_n))) {
    return nullptr;
  }
  const Value* member = type.lookup(name);
  if (member == nullptr || !is_plain_method(*member)) return nullptr;
  Dict* attributes = object.object()->attributes_if_any();
  return attributes != nullptr && attributes->find(name) ? nullptr : member;
}

Error attribute_error(const Value& object, Name name, std::string message) {
  return Error("AttributeError", std::move(message))
      .help(suggest_spelling(name.text(), attribute_names(object)));
}

Error unsupported_attribute(const Value& object, Name name, std::string_view missing,
                            std::string_view owner) {
  return attribute_error(
      object, name,
      kp::format("{}: {}.{} does not exist, or is unsupported in Kernelpad", missing, owner, name));
}

Value get_attr(const Value& object, Name name) {
  Value found = find_any_attr(object, name);
  if (!found) throw missing_attribute(object, name);
  return found;
}

Value find_attr(const Value& object, Name name) {
  return unless_attribute_error([&] { return find_any_attr(object, name); });
}

void set_attr(const Value& object, Name name, const Value& value) {
  if (!object.is_object()) throw missing_attribute(object, name);
  Type& type = object.object()->type();
  if (!type.has_plain_writes()) {
    if (const Value* custom = type.lookup_override(value ? "__setattr__"_n : "__delattr__"_n)) {
      const Value arguments[] = {name.value(), value};
      call_member(*custom, object, Args(std::span(arguments, value ? 2 : 1)));
      return;
    }
  }
  object.object()->set_attr(name, value);
}

void del_attr(const Value& object, Name name) { set_attr(object, name, {}); }

std::vector<std::string_view> attribute_names(const Value& object) {
  std::vector<std::string_view> names;
  if (Type* type = object.as<Type>()) {
    append_members(*type, names);
    return names;
  }
  if (object.is_object() && object.object()->attributes_if_any()) {
    append_keys(object.object()->attributes(), names);
  }
  append_members(type_of(object), names);
  return names;
}

}  // namespace kp::py
