#include "server/holdings.h"

#include <functional>

#include "protocol/codec.h"

namespace kp::agent {
namespace {

constexpr size_t kMostBuffers = 100'000;
constexpr size_t kMostKernels = 50'000;
constexpr size_t kMostTtirBytes = 256 << 20;
constexpr size_t kMostHashBytes = 256;

void check(size_t count, size_t most, const char* what) {
  if (count <= most) return;
  throw error(protocol::kProtocolError, "the agent holds at most {} {} for one client", most, what)
      .help("split the work into several runs");
}

}  // namespace

void Holdings::count(const protocol::Request& request) {
  if (const auto* allocate = std::get_if<protocol::Allocate>(&request)) {
    count_buffer(allocate->address);
  } else if (const auto* free = std::get_if<protocol::Free>(&request)) {
    buffers_.erase(allocation_id(free->address));
  } else if (const auto* load = std::get_if<protocol::Load>(&request)) {
    count_kernel(*load);
  }
}

void Holdings::count_buffer(Address address) {
  buffers_.insert(allocation_id(address));
  check(buffers_.size(), kMostBuffers, "buffers");
}

void Holdings::count_kernel(const protocol::Load& load) {
  if (load.hash.size() > kMostHashBytes) {
    throw error(protocol::kProtocolError, "a hash of {} bytes is too large: the limit is {}",
                load.hash.size(), kMostHashBytes);
  }
  const std::hash<std::string> fingerprint;
  if (!kernels_.insert(31 * fingerprint(load.hash) + fingerprint(load.ttir)).second) return;
  ttir_bytes_ += load.ttir.size();
  check(kernels_.size(), kMostKernels, "kernels");
  check(ttir_bytes_, kMostTtirBytes, "bytes of TTIR");
}

}  // namespace kp::agent
