#pragma once

#include <algorithm>
#include <vector>

#include "vm/observer.h"

namespace kp::checks {

/// Which pages of an allocation have been touched. Work on a page can wait until then, so a small
/// launch on a large tensor stays cheap.
class TouchedPages {
 public:
  static constexpr size_t kPageBytes = 32 << 10;

  explicit TouchedPages(size_t bytes) : bytes_(bytes), is_touched_(bytes / kPageBytes + 1) {}

  size_t bytes() const { return bytes_; }

  /// Calls `visit(first byte, bytes)` for each new page from the patch's start to its end.
  template <typename Visit>
  void touch(const vm::MemoryPatch& patch, const Visit& visit) {
    const size_t last = page_of(patch.end() - 1);
    for (size_t page = page_of(patch.address); page <= last; ++page) {
      if (is_touched_[page] != 0) continue;
      is_touched_[page] = 1;
      visit_page(page, visit);
    }
  }

  template <typename Visit>
  void for_each(const Visit& visit) const {
    for (size_t page = 0; page < is_touched_.size(); ++page) {
      if (is_touched_[page] != 0) visit_page(page, visit);
    }
  }

 private:
  static size_t page_of(Address address) {
    return static_cast<size_t>(allocation_offset(address)) / kPageBytes;
  }

  template <typename Visit>
  void visit_page(size_t page, const Visit& visit) const {
    visit(page * kPageBytes, std::min(kPageBytes, bytes_ - page * kPageBytes));
  }

  size_t bytes_;
  std::vector<uint8_t> is_touched_;
};

}  // namespace kp::checks
