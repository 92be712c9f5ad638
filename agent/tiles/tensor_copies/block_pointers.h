#pragma once

#include "dialect/descriptors.h"

namespace kp::agent::tiles {

/// Replaces a descriptor's access by one of pointers, with a mask for the tensor's edges.
void use_pointers(mlir::Operation* access);

}  // namespace kp::agent::tiles
