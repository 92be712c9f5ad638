#include "remote/buffer_mirror.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "remote/fingerprint.h"
#include "support/threads.h"

namespace kp::remote {
namespace {

constexpr size_t kBlockBytes = BufferMirror::kBlockBytes;
constexpr size_t kBlocksInChunk = protocol::kMostChunkBytes / kBlockBytes;

/// As many of those bytes as there are.
template <typename Byte>
std::span<Byte> piece(std::span<Byte> bytes, size_t offset, size_t most) {
  return bytes.subspan(offset, std::min(most, bytes.size() - offset));
}

std::vector<uint64_t> fingerprints_of(std::span<const std::byte> bytes) {
  std::vector<uint64_t> fingerprints((bytes.size() + kBlockBytes - 1) / kBlockBytes);
  parallel_for(std::ssize(fingerprints), 4, [&](int64_t begin, int64_t end) {
    for (auto block = static_cast<size_t>(begin); std::cmp_less(block, end); ++block) {
      fingerprints[block] = fingerprint(piece(bytes, block * kBlockBytes, kBlockBytes));
    }
  });
  return fingerprints;
}

std::vector<uint64_t> fingerprints_of_zeros(size_t size) {
  const std::vector<std::byte> zeros(std::min(size, kBlockBytes));
  std::vector<uint64_t> fingerprints(size / kBlockBytes, fingerprint(zeros));
  if (const size_t rest = size % kBlockBytes; rest > 0) {
    fingerprints.push_back(fingerprint(std::span(zeros).first(rest)));
  }
  return fingerprints;
}

}  // namespace

bool BufferMirror::holds(Address address, std::span<const std::byte> bytes) const {
  const auto found = buffers_.find(address);
  return found != buffers_.end() && found->second.size == bytes.size() &&
         found->second.fingerprints == fingerprints_of(bytes);
}

void BufferMirror::upload(Address address, std::span<const std::byte> bytes) {
  const auto found = buffers_.find(address);
  const bool fits = found != buffers_.end() && found->second.size == bytes.size();
  Buffer& buffer = fits ? found->second : allocate(address, bytes.size());

  std::vector<uint64_t> wanted = fingerprints_of(bytes);
  const auto is_stale = [&](size_t block) {
    return block < wanted.size() && wanted[block] != buffer.fingerprints[block];
  };
  for (size_t first = 0; first < wanted.size();) {
    size_t count = 0;
    while (count < kBlocksInChunk && is_stale(first + count)) ++count;
    if (count > 0) {
      const auto run = piece(bytes, first * kBlockBytes, count * kBlockBytes);
      link_.send(protocol::Write{
          address, first * kBlockBytes, {reinterpret_cast<const char*>(run.data()), run.size()}});
    }
    first += std::max<size_t>(count, 1);
  }
  buffer.fingerprints = std::move(wanted);
}

void BufferMirror::start_download(Address address) {
  const size_t size = buffers_.at(address).size;
  for (size_t offset = 0; offset < size; offset += protocol::kMostChunkBytes) {
    link_.send(protocol::Read{address, offset, std::min(protocol::kMostChunkBytes, size - offset)});
  }
}

void BufferMirror::finish_download(Address address, std::span<std::byte> bytes) {
  for (size_t offset = 0; offset < bytes.size(); offset += protocol::kMostChunkBytes) {
    const std::span<std::byte> chunk = piece(bytes, offset, protocol::kMostChunkBytes);
    const std::string data = link_.receive<protocol::Data>().bytes;
    if (data.size() != chunk.size()) {
      throw error(protocol::kProtocolError, "the agent sent {} bytes where {} were asked for",
                  data.size(), chunk.size());
    }
    std::memcpy(chunk.data(), data.data(), data.size());
  }
  buffers_.at(address).fingerprints = fingerprints_of(bytes);
}

uint64_t BufferMirror::free_unused(FunctionRef<bool(Address)> needed) {
  for (; !forgotten_.empty(); forgotten_.pop_back()) link_.send(protocol::Free{forgotten_.back()});
  uint64_t kept_bytes = 0;
  std::erase_if(buffers_, [&](const auto& entry) {
    const auto& [address, buffer] = entry;
    if (Allocation::find(address) != nullptr) return false;
    if (needed(address)) {
      kept_bytes += buffer.size;
      return false;
    }
    link_.send(protocol::Free{address});
    return true;
  });
  return kept_bytes;
}

void BufferMirror::forget() {
  for (const auto& [address, buffer] : buffers_) forgotten_.push_back(address);
  buffers_.clear();
}

BufferMirror::Buffer& BufferMirror::allocate(Address address, size_t size) {
  link_.send(protocol::Allocate{address, size});
  return buffers_[address] = {size, fingerprints_of_zeros(size)};
}

}  // namespace kp::remote
