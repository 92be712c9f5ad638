#pragma once

#include "python/object.h"

namespace kp::py {

/// The builtins that make iterators: `iter`, `zip`, `map`, `filter`, `enumerate` and `reversed`.
void define_iterators(Namespace& module);
/// The builtins that consume them: `next`, `all`, `any`, `sum`, `min`, `max` and `sorted`.
void define_reductions(Namespace& module);

}  // namespace kp::py
