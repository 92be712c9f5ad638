#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace kp::remote {

/// XXH64. It reads as fast as a comparison with a copy would, and needs no copy.
uint64_t fingerprint(std::span<const std::byte> bytes);

}  // namespace kp::remote
