#include "native/descriptors.h"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>

namespace kp::native {
namespace {

constexpr int kForEver = -1;

bool is_ready(int descriptor, short events, int milliseconds) {
  pollfd question{.fd = descriptor, .events = events};
  return poll(&question, 1, milliseconds) == 1;
}

/// After a failed call, says whether to make it again, and waits until that is of use.
bool should_retry(int descriptor, short events) {
  if (errno != EAGAIN) return errno == EINTR;
  is_ready(descriptor, events, kForEver);
  return true;
}

}  // namespace

int descriptor_of(Console::Stream stream) {
  return stream == Console::Stream::Out ? STDOUT_FILENO : STDERR_FILENO;
}

bool can_write_within(int descriptor, int milliseconds) {
  return is_ready(descriptor, POLLOUT, milliseconds);
}

int write_all(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t count = write(descriptor, text.data(), text.size());
    if (count >= 0) {
      text.remove_prefix(count);
    } else if (!should_retry(descriptor, POLLOUT)) {
      return errno;
    }
  }
  return 0;
}

std::optional<std::string> read_up_to(int descriptor, size_t most_bytes) {
  std::string bytes;
  std::array<char, 1 << 16> piece;
  while (bytes.size() < most_bytes) {
    const ssize_t count =
        read(descriptor, piece.data(), std::min(piece.size(), most_bytes - bytes.size()));
    if (count == 0) break;
    if (count > 0) {
      bytes.append(piece.data(), count);
    } else if (!should_retry(descriptor, POLLIN)) {
      return std::nullopt;
    }
  }
  return bytes;
}

}  // namespace kp::native
