#pragma once

#include <span>
#include <string>
#include <string_view>

namespace kp {

/// "did you mean `x`?" for the candidate that `name` most likely misspells, or nothing.
std::string suggest_spelling(std::string_view name, std::span<const std::string_view> candidates);

}  // namespace kp
