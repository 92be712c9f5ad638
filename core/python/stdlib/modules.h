#pragma once

#include "python/native.h"

/// The native standard modules. The file of the same name in lib/, if any, completes each.
namespace kp::py {

void define_math(Namespace& module);
/// The part of `math` that works on integers of any size.
void define_integer_math(Namespace& module);
void define_time(Namespace& module);
void define_operator(Namespace& module);
void define_sys(Namespace& module);
void define_random(Namespace& module);
void define_regex(Namespace& module);
void define_float_bits(Namespace& module);
/// What embedded Python needs from the interpreter, and Python offers no plain way to ask.
void define_interpreter_services(Namespace& module);

}  // namespace kp::py
