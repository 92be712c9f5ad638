// An input is a message's header, a newline and its payload. It is also read as a whole message,
// with whatever length its first bytes claim, and as an agent's URL.

#include <algorithm>
#include <concepts>
#include <cstring>

#include "property.h"
#include "protocol/agent_url.h"
#include "protocol/codec.h"

namespace kp::fuzz {
namespace {

using namespace protocol;

std::string_view payload_of(std::string_view message) {
  uint32_t length = 0;
  std::memcpy(&length, message.data(), sizeof length);
  return message.substr(sizeof length + length);
}

/// The agent answers a faulty message with its error.
void check_refusal(const Error& refusal) {
  const Diagnostic received =
      to_error(std::get<Failure>(decode_reply(encode(to_failure(refusal))))).diagnostic();
  require(received.message == refusal.diagnostic().message, "a refusal reaches the peer unchanged");
}

template <typename Message>
bool check_message(std::string_view bytes, Message (*decode)(std::string_view)) {
  Message message;
  const bool is_sound = is_accepted({kProtocolError, kVersionError}, [&] {
    try {
      message = decode(bytes);
    } catch (const Error& refusal) {
      // Sending costs more than decoding, and only these messages quote the peer's text.
      if (refusal.diagnostic().message.find("unknown") != std::string::npos) check_refusal(refusal);
      throw;
    }
  });
  if (!is_sound) return false;
  const std::string sent = encode(message);
  // A client passes over a payload that a later agent adds to a reply.
  const bool is_passed_over = std::same_as<Message, Reply> && payload_of(sent).empty();
  require(is_passed_over || payload_of(sent) == payload_of(bytes), "a payload is kept");
  require(encode(decode(sent)) == sent, "a message survives a round trip");
  return true;
}

void check_message(std::string_view bytes) {
  const bool is_request = check_message(bytes, decode_request);
  const bool is_reply = check_message(bytes, decode_reply);
  require(!(is_request && is_reply), "no message is both a request and a reply");
}

void check_url(std::string_view text) {
  AgentUrl url;
  if (!is_accepted({"ValueError"}, [&] { url = AgentUrl::parse(text); })) return;
  const std::string sent = url.authority + url.socket_target();
  require(std::ranges::all_of(sent, [](char byte) { return byte > ' ' && byte < 0x7F; }),
          "nothing in a URL can end a line of an HTTP request");
  const AgentUrl again = AgentUrl::parse("ws://" + sent);
  require(again.host == url.host && again.port == url.port && again.token == url.token,
          "a URL survives a round trip");
}

}  // namespace

void test_input(std::string_view input) {
  check_url(input);
  check_message(input);
  const std::string_view header = take_until('\n', input);
  const auto length = static_cast<uint32_t>(header.size());
  check_message(std::string(reinterpret_cast<const char*>(&length), sizeof length)
                    .append(header)
                    .append(input));
}

}  // namespace kp::fuzz
