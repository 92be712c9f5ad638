#pragma once

#include "python/object.h"

namespace kp::py {

/// The data of `bytes` or `bytearray`, or of an iterable of small integers.
std::string collect_bytes(const Value& source);

}  // namespace kp::py
