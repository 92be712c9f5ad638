#pragma once

#include <cstdint>
#include <string>

namespace kp::agent {

/// The agent starts itself with this subcommand to make a runner.
inline constexpr char kRunnerCommand[] = "runner";

struct GpuChoice {
  /// The driver's library, as `dlopen` takes it.
  std::string driver = "libcuda.so.1";
  int device = 0;
};

/// On a runner's socket, this comes before each message.
using FrameLength = uint32_t;
/// A frame of this length says that the next request comes from another connection.
inline constexpr FrameLength kEndOfConnection = 0;

/// The life of a runner: the process that compiles and runs one connection's kernels, so that no
/// crash, fault or endless kernel can take the agent down. It serves the requests on `socket` until
/// that closes, and dies with its parent.
void serve_requests(int socket, const GpuChoice& choice);

}  // namespace kp::agent
