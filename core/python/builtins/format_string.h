#pragma once

#include "python/object.h"

namespace kp::py {

/// `pattern.format(*positional, **named)`, where `named` is any mapping.
std::string format_string(std::string_view pattern, std::span<const Value> positional,
                          const Value& named);

}  // namespace kp::py
