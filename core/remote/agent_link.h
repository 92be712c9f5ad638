#pragma once

#include <memory>
#include <optional>

#include "protocol/codec.h"
#include "protocol/connection.h"

namespace kp::remote {

/// A `Failure` on its way out as an error.
class Refusal : public Error {
 public:
  explicit Refusal(protocol::Failure failure)
      : Error(protocol::to_error(failure)), failure_(std::move(failure)) {}

  const protocol::Failure& failure() const { return failure_; }

 private:
  protocol::Failure failure_;
};

/// Requests and replies over one connection. Any number may be sent before the first is received.
class AgentLink {
 public:
  explicit AgentLink(std::unique_ptr<protocol::Connection> connection)
      : connection_(std::move(connection)) {}

  void send(const protocol::Request& request);

  /// The next reply that is owed. Throws a `Refusal` if it is a failure.
  template <typename Expected>
  Expected receive() {
    protocol::Reply reply = next_reply();
    if (auto* expected = std::get_if<Expected>(&reply)) return std::move(*expected);
    reject(std::move(reply));
  }

  template <typename Expected>
  Expected ask(const protocol::Request& request) {
    send(request);
    return receive<Expected>();
  }

  bool is_idle() const { return owed_replies_ == 0; }
  /// Stops whatever is still owed a reply, and drops those replies. It does not throw.
  void abandon();
  /// Lets the agent free all that the connection holds.
  void close();

 private:
  protocol::Reply next_reply();
  [[noreturn]] void reject(protocol::Reply reply);

  std::unique_ptr<protocol::Connection> connection_;
  size_t owed_replies_ = 0;
  /// Set once replies can no longer be matched to requests.
  std::optional<Error> breakdown_;
};

}  // namespace kp::remote
