#pragma once

#include <optional>
#include <string>
#include <string_view>

/// Base 64 with the alphabet for URLs (RFC 4648, section 5) and no padding.
namespace kp::link {

std::string to_base64url(std::string_view bytes);
std::optional<std::string> from_base64url(std::string_view text);

}  // namespace kp::link
