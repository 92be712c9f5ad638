#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "link/link.h"

namespace kp::link {

/// Leaves out what has its default value. Nothing if a text is not valid UTF-8.
std::optional<std::string> to_json(const State& state);

/// Nothing if there is no code. A field that is unknown or of the wrong type is passed over.
std::optional<State> from_json(std::string_view text);

}  // namespace kp::link
