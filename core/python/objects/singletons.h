#pragma once

#include "python/object.h"

namespace kp::py {

/// The object itself, or a passing stand-in with the hooks of a value that is not an object.
Ref<Object> boxed(const Value& value);

}  // namespace kp::py
