#pragma once

#include <string_view>

#include "emulator/machine/kernel.h"

namespace kp::emulator {

using SpecialRegister = uint32_t (*)(const Warp& warp, int lane);

/// One of those that stay the same while a thread runs, such as `%tid.x`; or null.
SpecialRegister find_special_register(std::string_view name);

}  // namespace kp::emulator
