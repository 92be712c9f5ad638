#pragma once

#include <cstdint>
#include <unordered_set>

#include "protocol/messages.h"

namespace kp::agent {

/// Counts the buffers and kernels that a connection has asked its runner to keep. The GPU's memory
/// bounds neither an empty buffer nor a kernel's text.
class Holdings {
 public:
  /// Throws a protocol error if the request passes a limit.
  void count(const protocol::Request& request);

 private:
  void count_buffer(Address address);
  void count_kernel(const protocol::Load& load);

  std::unordered_set<uint32_t> buffers_;
  /// Fingerprints, since a client may load a kernel again.
  std::unordered_set<size_t> kernels_;
  size_t ttir_bytes_ = 0;
};

}  // namespace kp::agent
