#pragma once

#include "python/object.h"

/// The rules for finding attributes on instances and classes.
namespace kp::py {

/// Grows whenever any class changes or goes, which ends every cached look-up.
inline uint64_t classes_version = 1;

/// Whether a class's member takes precedence over an instance's own attribute.
bool is_data_descriptor(const Value& member);
/// Whether binding the member would only put the instance before the arguments.
bool is_plain_method(const Value& member);
/// What a member found on `owner` gives when read. `instance` is empty for a read from the class.
Value bind_member(const Value& member, const Value& instance, Type& owner);
/// Assigns through a data descriptor, or deletes for an empty value.
void assign_member(const Value& member, const Value& instance, const Value& value);
/// Binds a member of the type of `instance`, and calls it.
Value call_member(const Value& member, const Value& instance, const Args& args = {});
Value call_member(const Value& member, const Value& instance,
                  std::initializer_list<Value> arguments);

/// `object.__getattribute__`; empty if there is no such attribute.
Value find_plain_attr(const Value& instance, Type& type, Name name);
/// The function behind `object.name`, if that would be a bound method; else null.
const Value* find_method(const Value& object, Name name);

/// An AttributeError that suggests a spelling among the attributes of `object`.
Error attribute_error(const Value& object, Name name, std::string message);
/// The same for something that stands in for a real library, which may well have the attribute.
Error unsupported_attribute(const Value& object, Name name, std::string_view missing,
                            std::string_view owner);

}  // namespace kp::py
