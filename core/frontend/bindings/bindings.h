#pragma once

#include "frontend/values/arguments.h"
#include "frontend/values/builtin.h"

/// The native part of `triton.language`: each function reads its arguments and calls a rule.
namespace kp::frontend {

// These fill `triton.language.core`.
void define_types(py::Namespace& module);
void define_shape_functions(py::Namespace& module);
void define_math_functions(py::Namespace& module);
void define_memory_functions(py::Namespace& module);
void define_collective_functions(py::Namespace& module);
void define_debugging_functions(py::Namespace& module);

void define_libdevice(py::Namespace& module);

}  // namespace kp::frontend
