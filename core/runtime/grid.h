#pragma once

#include "python/value.h"
#include "runtime/device.h"

namespace kp::runtime {

/// Reads a sequence of one to three sizes, and holds it to the device's limits.
Grid parse_grid(const py::Value& sizes, const DeviceProfile& profile);

}  // namespace kp::runtime
