#pragma once

#include <span>
#include <string>
#include <string_view>

namespace kp {

/// The candidate that `name` most likely misspells, or nothing.
std::string_view closest_spelling(std::string_view name,
                                  std::span<const std::string_view> candidates);
/// "did you mean `x`?" for that candidate, or nothing.
std::string suggest_spelling(std::string_view name, std::span<const std::string_view> candidates);

}  // namespace kp
