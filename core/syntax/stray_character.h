#pragma once

#include "support/diagnostic.h"

namespace kp::syntax {

/// The error for a character that has no place in code. Those that pasting tends to bring along
/// are named, with what to type instead.
[[nodiscard]] Error stray_character(Span span, char32_t character);

}  // namespace kp::syntax
