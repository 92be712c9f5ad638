#pragma once

#include "python/native.h"

namespace kp::modules {

/// Adds the device's clock and stopwatches, on which `_timing` builds, to the module `_device`.
void define_timing(py::Namespace& module);

}  // namespace kp::modules
