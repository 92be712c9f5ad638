#pragma once

#include "python/object.h"

/// How classes and their instances come to be.
namespace kp::py {

/// What `object.__new__` makes.
Value new_plain_instance(Type& type);

/// The most derived among `declared` and the metaclasses of `bases`.
Type& choose_metaclass(Type& declared, std::span<const Value> bases);

/// The methods and properties of `type`.
void define_type(Namespace& type);

/// "module.Outer.Name", or only the name for a builtin.
std::string full_name(Type& type);

}  // namespace kp::py
