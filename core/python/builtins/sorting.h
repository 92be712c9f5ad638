#pragma once

#include "python/containers.h"

namespace kp::py {

/// `list.sort`: stable, and safe whatever the comparisons do. `key` may be None.
void sort_list(List& list, const Value& key, bool is_reversed);

}  // namespace kp::py
