#pragma once

#include "frontend/compilation.h"
#include "frontend/walker/scope.h"

namespace kp::frontend {

/// What a name that is not local means in a jit function: a closure variable or a global that
/// kernels may see, or one of the few builtins. `locals` only serves to suggest a spelling.
py::Value read_global(Compilation& compilation, py::Function& reader, std::string_view name,
                      const Scope& locals);

}  // namespace kp::frontend
