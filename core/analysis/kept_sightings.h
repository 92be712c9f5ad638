#pragma once

#include <span>

#include "analysis/sightings.h"
#include "support/source.h"

namespace kp::analysis {

/// The compiler stops at an error, so this gives what it saw below there when the kernel last
/// compiled, for the lines that have not changed. It gives nothing if a variable that was reached
/// has another type than it had, since those below would follow it.
std::vector<Sighting> still_standing(const LastCompilation& last, std::span<const Span> pieces,
                                     std::span<const Sighting> reached,
                                     std::span<const Span> failure);

}  // namespace kp::analysis
