#include "server/access.h"

#include <algorithm>
#include <cctype>
#include <random>

#include "support/format.h"

namespace kp::agent {
namespace {

constexpr int kUnauthorized = 401;
constexpr int kForbidden = 403;

/// 192 random bits.
std::string new_token() {
  std::random_device entropy("/dev/urandom");
  std::string token;
  for (int word = 0; word < 6; ++word) token += kp::format("{:08x}", entropy());
  return token;
}

/// Its time does not depend on where they differ.
bool same_secret(std::string_view secret, std::string_view guess) {
  if (guess.size() != secret.size()) return false;
  volatile int difference = 0;
  for (size_t i = 0; i < secret.size(); ++i) difference = difference | (secret[i] ^ guess[i]);
  return difference == 0;
}

std::string_view token_in(std::string_view query) {
  constexpr std::string_view kKey = "token=";
  while (!query.empty()) {
    const std::string_view pair = query.substr(0, query.find('&'));
    if (pair.starts_with(kKey)) return pair.substr(kKey.size());
    query.remove_prefix(std::min(pair.size() + 1, query.size()));
  }
  return {};
}

bool consists_of(std::string_view text, std::string_view characters) {
  return !text.empty() && text.find_first_not_of(characters) == std::string_view::npos;
}

std::string_view without_port(std::string_view host) {
  const size_t colon = host.rfind(':');
  if (colon == std::string_view::npos) return host;
  return consists_of(host.substr(colon + 1), "0123456789") ? host.substr(0, colon) : host;
}

/// Quoted and cut, so that a stranger's text is safe to show on a terminal.
std::string shown(std::string_view text) { return kp::format("{:?}", text.substr(0, 200)); }

}  // namespace

Access::Access(std::vector<std::string> allowed_origins)
    : token_(new_token()), allowed_origins_(std::move(allowed_origins)) {}

std::optional<Refusal> Access::check_host(std::string_view host) {
  // The name is what defeats DNS rebinding. The port is the tunnel's, which may be any.
  const std::string_view name = without_port(host);
  if (name == "127.0.0.1" || name == "localhost" || name == "[::1]") return std::nullopt;
  return Refusal{kForbidden,
                 kp::format("the Host {} is not allowed; use 127.0.0.1 or localhost", shown(host))};
}

std::optional<Refusal> Access::check_socket(std::string_view host,
                                            std::optional<std::string_view> origin,
                                            std::string_view query) const {
  if (origin && *origin != kp::format("http://{}", host) &&
      std::ranges::count(allowed_origins_, *origin) == 0) {
    return Refusal{kForbidden,
                   kp::format("the Origin {} is not allowed; if that page is yours, start the "
                              "agent with --allow-origin",
                              shown(*origin))};
  }
  if (same_secret(token_, token_in(query))) return std::nullopt;
  return Refusal{kUnauthorized,
                 "the token is missing or wrong; use the whole URL that the agent printed, which "
                 "is new at each start"};
}

std::optional<std::string> parse_origin(std::string_view text) {
  std::string origin(text.ends_with('/') ? text.substr(0, text.size() - 1) : text);
  for (char& letter : origin) letter = static_cast<char>(std::tolower(uint8_t(letter)));
  constexpr std::pair<std::string_view, std::string_view> kSchemes[] = {{"http://", ":80"},
                                                                        {"https://", ":443"}};
  for (const auto& [scheme, usual_port] : kSchemes) {
    if (!origin.starts_with(scheme)) continue;
    if (origin.ends_with(usual_port)) origin.resize(origin.size() - usual_port.size());
    const std::string_view name = without_port(std::string_view(origin).substr(scheme.size()));
    if (name == "[::1]" || consists_of(name, "abcdefghijklmnopqrstuvwxyz0123456789.-_")) {
      return origin;
    }
  }
  return std::nullopt;
}

}  // namespace kp::agent
