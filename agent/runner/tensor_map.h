#pragma once

#include <optional>
#include <span>

#include "compiler/compiler.h"
#include "driver/gpu.h"

namespace kp::agent {

/// The map of a descriptor that has a format, from a launch's arguments with the GPU's addresses.
/// Nothing if TMA cannot serve such a tensor.
std::optional<CUtensorMap> encode_map(const Gpu& gpu, const HostDescriptor& descriptor,
                                      std::span<const uint64_t> arguments);

}  // namespace kp::agent
