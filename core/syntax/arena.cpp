#include "syntax/arena.h"

#include <algorithm>
#include <cstring>

namespace kp::syntax {
namespace {

constexpr size_t kBlockSize = 16 * 1024;
constexpr size_t kAlignment = 8;

}  // namespace

void* Arena::allocate(size_t size) {
  size = (size + kAlignment - 1) / kAlignment * kAlignment;
  if (size > room_) {
    room_ = std::max(size, kBlockSize);
    next_ = blocks_.emplace_back(std::make_unique_for_overwrite<std::byte[]>(room_)).get();
  }
  room_ -= size;
  next_ += size;
  return next_ - size;
}

const void* Arena::copy_bytes(const void* bytes, size_t size) {
  return size == 0 ? "" : std::memcpy(allocate(size), bytes, size);
}

}  // namespace kp::syntax
