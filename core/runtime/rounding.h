#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "support/scalar_type.h"

namespace kp::runtime {

/// How far two right ways to compute a tensor of floats may be apart, as a share of its largest
/// value. They may sum in other orders, and round at other steps.
constexpr double rounding_tolerance(size_t element_bytes) {
  return element_bytes == 1 ? 0.15 : element_bytes == 2 ? 0.02 : 0.005;
}

/// Elements that one of two results has written, and the other seems to have left out.
struct Omission {
  size_t count = 0;
  size_t first = 0;
};

/// Finds what the tolerance hides among a tensor's small floats: many that are zero or as they were
/// `before` in one result, and far from that in the other. Rounding does that to few. The three
/// have one size.
std::optional<Omission> find_omission(ScalarType type, std::span<const std::byte> before,
                                      std::span<const std::byte> one,
                                      std::span<const std::byte> other);

}  // namespace kp::runtime
