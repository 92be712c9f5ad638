#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <new>
#include <vector>

namespace kp::vm {

inline constexpr size_t kCacheLine = 64;

constexpr size_t round_to_cache_line(size_t bytes) {
  return (bytes + kCacheLine - 1) & ~(kCacheLine - 1);
}

/// Uninitialised memory that starts on a cache line.
class AlignedBytes {
 public:
  AlignedBytes() = default;
  explicit AlignedBytes(size_t size)
      : data_(static_cast<std::byte*>(operator new(size, std::align_val_t{kCacheLine}))),
        size_(size) {}

  std::byte* data() const { return data_.get(); }
  size_t size() const { return size_; }

 private:
  struct Delete {
    void operator()(std::byte* data) const { operator delete(data, std::align_val_t{kCacheLine}); }
  };

  std::unique_ptr<std::byte, Delete> data_;
  size_t size_ = 0;
};

/// A thread's temporary memory, which lasts for one instruction.
class Scratch {
 public:
  std::byte* take(size_t bytes) {
    bytes = round_to_cache_line(bytes);
    if (used_ + bytes > block_.size()) [[unlikely]] {
      grow(bytes);
    }
    std::byte* start = block_.data() + used_;
    used_ += bytes;
    return start;
  }

  size_t mark() const { return used_; }
  /// Gives back all that was taken since `mark`.
  void release(size_t mark) { used_ = mark; }

 private:
  /// Outgrown blocks may still be in use. They are kept, which at most doubles the total.
  void grow(size_t bytes) {
    const size_t size = std::max(2 * block_.size(), used_ + bytes);
    outgrown_.push_back(std::move(block_));
    block_ = AlignedBytes(size);
  }

  AlignedBytes block_;
  std::vector<AlignedBytes> outgrown_;
  size_t used_ = 0;
};

}  // namespace kp::vm
