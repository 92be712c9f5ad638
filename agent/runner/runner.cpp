#include "runner/runner.h"

#include <sys/prctl.h>
#include <sys/socket.h>

#include <cerrno>
#include <csignal>

#include "protocol/codec.h"
#include "runner/request_handler.h"

namespace kp::agent {
namespace {

/// Repeats a `recv` or `send` until it has moved every byte. False if the socket has closed.
template <typename Byte, typename Transfer>
bool transfer_all(Transfer transfer, int socket, Byte* bytes, size_t count) {
  while (count > 0) {
    const ssize_t moved = transfer(socket, bytes, count, MSG_NOSIGNAL);
    if (moved < 0 && errno == EINTR) continue;
    if (moved <= 0) return false;
    bytes += moved;
    count -= moved;
  }
  return true;
}

bool receive_frame(int socket, std::string& message) {
  FrameLength length = 0;
  if (!transfer_all(recv, socket, reinterpret_cast<char*>(&length), sizeof length)) return false;
  message.resize(length);
  return transfer_all(recv, socket, message.data(), length);
}

bool send_frame(int socket, const std::string& message) {
  const auto length = static_cast<FrameLength>(message.size());
  return transfer_all(send, socket, reinterpret_cast<const char*>(&length), sizeof length) &&
         transfer_all(send, socket, message.data(), length);
}

/// A reply that passes the protocol's limits becomes a failure that says so.
std::string encode_or_explain(const protocol::Reply& reply) try {
  return protocol::encode(reply);
} catch (const Error& problem) {
  return protocol::encode(protocol::to_failure(
      error("RuntimeError", "the agent's reply cannot be sent: {}", problem.what())));
}

}  // namespace

void serve_requests(int socket, const GpuChoice& choice) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  prctl(PR_SET_NAME, "kernelpad-run");
  RequestHandler handler(choice);
  for (std::string message; receive_frame(socket, message);) {
    if (message.size() == kEndOfConnection) {
      handler.end_connection();
      continue;
    }
    const std::optional<protocol::Reply> reply = handler.handle(protocol::decode_request(message));
    if (reply && !send_frame(socket, encode_or_explain(*reply))) return;
  }
}

}  // namespace kp::agent
