#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kp::agent {

struct Refusal {
  int status = 0;
  /// It never holds a token.
  std::string reason;
};

/// Who may talk to the agent. docs/agent.md gives the reasons.
class Access {
 public:
  /// Makes a new token. The origins are as `parse_origin` gives them.
  explicit Access(std::vector<std::string> allowed_origins);

  const std::string& token() const { return token_; }

  /// For every request.
  static std::optional<Refusal> check_host(std::string_view host);
  /// For a socket, as well. Programs other than browsers send no origin.
  std::optional<Refusal> check_socket(std::string_view host, std::optional<std::string_view> origin,
                                      std::string_view query) const;

 private:
  std::string token_;
  std::vector<std::string> allowed_origins_;
};

/// `http[s]://HOST[:PORT]` as a browser would send it, or nothing if `text` is not that.
std::optional<std::string> parse_origin(std::string_view text);

}  // namespace kp::agent
