#pragma once

#include "ir/ir.h"

namespace kp::ir {

/// Merges equal pure ops, hoists invariant ones out of loops, folds `dot(a, b, 0) + c` into
/// `dot(a, b, c)` and removes what is unused. Loads stay, so that their bounds are still checked.
/// Value ids keep their meaning. `kernel` must be valid.
void optimize(Kernel& kernel);

inline Kernel optimized(Kernel kernel) {
  optimize(kernel);
  return kernel;
}

}  // namespace kp::ir
