#pragma once

#include <string>

#include "support/diagnostic.h"

namespace kp::protocol {

/// A client's end of the socket. Both calls throw `connection_lost` once it has closed.
class Connection {
 public:
  virtual ~Connection() = default;

  /// Sends all of the message or none. It may wait as `receive` does, if much is still on its way.
  virtual void send(std::string message) = 0;
  /// Waits for the next message, polling `throw_if_interrupted`.
  virtual std::string receive() = 0;
};

inline constexpr char kConnectionError[] = "ConnectionError";

inline Error connection_lost(std::string_view reason) {
  return error(kConnectionError, "the connection to the agent was lost: {}", reason)
      .help("check that kernelpad-agent, and any SSH tunnel to it, is still running");
}

}  // namespace kp::protocol
