#pragma once

#include "python/interpreter.h"

namespace kp::modules {

/// The native parts of `triton`, and `_device`, which also tells `torch.cuda` about the GPU.
void install_triton(py::Interpreter& interpreter);

}  // namespace kp::modules
