#pragma once

#include "python/object.h"

/// The native parts of `torch`. The rest is Python, in core/modules/lib/torch.
namespace kp::modules {

/// The module `torch`.
void define_torch(py::Namespace& torch);
/// The module `torch._C`: the primitives from which the Python side builds its operations.
void define_primitives(py::Namespace& module);
void define_random_primitives(py::Namespace& module);
/// The class `torch.Tensor`.
void define_tensor(py::Namespace& type);

}  // namespace kp::modules
