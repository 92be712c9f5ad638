#pragma once

#include <map>
#include <queue>
#include <vector>

#include "vm/lifetimes.h"

namespace kp::vm {

/// Lays out a frame's buffers ahead of any run, reusing each once its values are dead. Requests
/// must come in the order of their times.
class BufferPlan {
 public:
  using Time = Lifetimes::Time;

  /// The offset of a buffer that is free at `now`, and is then busy through `until`.
  size_t reserve(size_t bytes, Time now, Time until);
  /// Keeps a buffer busy for a value that takes it over.
  void prolong(size_t offset, Time until);
  size_t total_bytes() const { return total_bytes_; }

 private:
  /// When a buffer is free at the earliest, and its offset.
  using Entry = std::pair<Time, size_t>;

  std::map<size_t, std::priority_queue<Entry, std::vector<Entry>, std::greater<>>> by_size_;
  std::unordered_map<size_t, Time> busy_until_;
  size_t total_bytes_ = 0;
};

}  // namespace kp::vm
