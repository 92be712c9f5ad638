#include "vm/buffer_plan.h"

#include "vm/scratch.h"

namespace kp::vm {
namespace {

constexpr size_t kMostFrameBytes = size_t{1} << 30;

}  // namespace

size_t BufferPlan::reserve(size_t bytes, Time now, Time until) {
  bytes = round_to_cache_line(bytes);
  auto& buffers = by_size_[bytes];
  size_t chosen = total_bytes_;
  while (chosen == total_bytes_ && !buffers.empty() && buffers.top().first < now) {
    const size_t offset = buffers.top().second;
    buffers.pop();
    if (busy_until_[offset] < now) {
      chosen = offset;
    } else {
      buffers.emplace(busy_until_[offset], offset);
    }
  }
  if (chosen == total_bytes_) total_bytes_ += bytes;
  if (total_bytes_ > kMostFrameBytes) {
    throw error("OutOfMemoryError", "the tiles that one program holds at once need over {} MiB",
                kMostFrameBytes >> 20)
        .help("use smaller block sizes");
  }
  busy_until_[chosen] = until;
  buffers.emplace(until, chosen);
  return chosen;
}

void BufferPlan::prolong(size_t offset, Time until) {
  busy_until_[offset] = std::max(busy_until_[offset], until);
}

}  // namespace kp::vm
