#pragma once

#include "python/object.h"

/// What the object model needs from builtins/ and stdlib/.
namespace kp::py {

class Interpreter;

/// The builtin functions. The classes of this folder and the exceptions are already there.
void define_builtins(Namespace& module);
/// Registers the native and the embedded standard modules.
void add_standard_modules(Interpreter& interpreter);

// The constructors, named methods and properties of the built-in types. `self` of an `int` or
// `float` method may be a `BoxedNumber`.
void define_int(Namespace& type);
void define_bool(Namespace& type);
void define_float(Namespace& type);
void define_str(Namespace& type);
void define_bytes(Namespace& type);
void define_bytearray(Namespace& type);
void define_tuple(Namespace& type);
void define_list(Namespace& type);
void define_dict(Namespace& type);
void define_set(Namespace& type);
void define_frozenset(Namespace& type);
void define_slice(Namespace& type);
void define_range(Namespace& type);

std::string float_repr(double number);
/// The format mini-language, for an exact bool, int or float, or any `Str`. `spec` is not empty.
std::string format_builtin(const Value& value, std::string_view spec);
/// `pattern % arguments`.
std::string percent_format(std::string_view pattern, const Value& arguments);
/// `ascii(value)`.
std::string ascii_repr(const Value& value);

}  // namespace kp::py
