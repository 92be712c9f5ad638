#pragma once

#include <string>
#include <string_view>

namespace kp::protocol {

/// The URL that an agent prints, in parts.
struct AgentUrl {
  /// Without the brackets of an IPv6 address.
  std::string host;
  std::string port;
  /// As the URL has it, and a `Host` header wants it.
  std::string authority;
  std::string token;

  /// Throws a "ValueError" that says what is wrong, and never shows the token.
  static AgentUrl parse(std::string_view url);

  std::string socket_target() const { return "/socket?token=" + token; }
};

}  // namespace kp::protocol
