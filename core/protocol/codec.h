#pragma once

#include <string>
#include <string_view>

#include "protocol/messages.h"
#include "support/diagnostic.h"

namespace kp::protocol {

/// The kinds of the errors that the functions here throw.
inline constexpr char kProtocolError[] = "ProtocolError";
inline constexpr char kVersionError[] = "ProtocolVersionError";

/// The bytes of one binary WebSocket message. Throws if they would pass a limit.
std::string encode(const Request& request);
std::string encode(const Reply& reply);

/// These refuse another version, a wrong field, and all that is too large. A reply may hold more.
Request decode_request(std::string_view message);
Reply decode_reply(std::string_view message);

bool has_reply(const Request& request);

Failure to_failure(const Error& error, bool runner_lost = false);
Error to_error(const Failure& failure);

}  // namespace kp::protocol
