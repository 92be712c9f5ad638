#include "protocol/agent_url.h"

#include <algorithm>
#include <cctype>
#include <charconv>

#include "support/diagnostic.h"

namespace kp::protocol {
namespace {

Error bad_url(std::string_view problem) {
  return error("ValueError", "the agent's URL {}", problem)
      .help("give all of the URL that kernelpad-agent printed: http://127.0.0.1:PORT/?token=...");
}

bool is_made_of(std::string_view text, std::string_view punctuation) {
  return !text.empty() && std::ranges::all_of(text, [&](unsigned char byte) {
    return std::isalnum(byte) != 0 || punctuation.find(static_cast<char>(byte)) != text.npos;
  });
}

bool is_port(std::string_view text) {
  uint16_t port = 0;
  const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), port);
  return problem == std::errc() && end == text.data() + text.size() && port > 0;
}

std::string_view token_in(std::string_view url) {
  for (const std::string_view key : {"?token=", "&token="}) {
    if (const size_t at = url.find(key); at != url.npos) {
      url.remove_prefix(at + key.size());
      return url.substr(0, url.find_first_of("&#"));
    }
  }
  throw bad_url("has no token");
}

}  // namespace

AgentUrl AgentUrl::parse(std::string_view url) {
  if (!url.starts_with("http://") && !url.starts_with("ws://")) {
    throw bad_url("must start with http://");
  }
  url.remove_prefix(url.find("//") + 2);
  const std::string_view authority = url.substr(0, url.find_first_of("/?#"));
  const size_t colon = authority.ends_with(']') ? url.npos : authority.rfind(':');
  std::string_view host = authority.substr(0, colon);
  const std::string_view port = colon == url.npos ? "80" : authority.substr(colon + 1);
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  if (!is_made_of(host, ".-_:")) throw bad_url("has no valid host");
  if (!is_port(port)) throw bad_url("has no valid port");
  const std::string_view token = token_in(url);
  if (!is_made_of(token, ".-_~")) throw bad_url("has no valid token");
  return {std::string(host), std::string(port), std::string(authority), std::string(token)};
}

}  // namespace kp::protocol
