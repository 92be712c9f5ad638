#pragma once

#include "dialect/descriptors.h"

namespace kp::agent::tiles {

/// Replaces each store or update of a descriptor by a write to shared memory, and copies from
/// there.
void expand_stores(tt::FuncOp kernel);

}  // namespace kp::agent::tiles
