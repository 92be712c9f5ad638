#pragma once

#include <map>
#include <span>
#include <vector>

#include "remote/agent_link.h"
#include "support/function_ref.h"

namespace kp::remote {

/// Knows what the agent's buffers hold, by a fingerprint of each block, and sends only the rest.
class BufferMirror {
 public:
  static constexpr size_t kBlockBytes = 64 << 10;

  explicit BufferMirror(AgentLink& link) : link_(link) {}

  bool holds(Address address, std::span<const std::byte> bytes) const;
  /// Makes the agent's buffer hold `bytes`.
  void upload(Address address, std::span<const std::byte> bytes);

  /// Asks for a buffer, whose replies `finish_download` then takes.
  void start_download(Address address);
  void finish_download(Address address, std::span<std::byte> bytes);

  /// Frees the buffers whose tensors are gone, but for those that are `needed`; gives their size.
  uint64_t free_unused(FunctionRef<bool(Address)> needed);
  /// After a failure, nothing is known of any buffer.
  void forget();

 private:
  struct Buffer {
    size_t size = 0;
    std::vector<uint64_t> fingerprints;
  };

  Buffer& allocate(Address address, size_t size);

  AgentLink& link_;
  std::map<Address, Buffer> buffers_;
  std::vector<Address> forgotten_;
};

}  // namespace kp::remote
