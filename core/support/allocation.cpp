#include "support/allocation.h"

#include <cstdlib>
#include <cstring>
#include <deque>
#include <vector>

#ifdef __linux__
#include <sys/mman.h>
#endif

#include "support/addressed_allocations.h"
#include "support/available_memory.h"
#include "support/diagnostic.h"

namespace kp {
namespace {

constexpr size_t kAlignment = 64;
constexpr uint64_t kLargestAllocation = sizeof(void*) == 4 ? uint64_t{2000} << 20 : kOffsetBias / 8;
constexpr uint32_t kMostIds = uint32_t{1} << (63 - kOffsetBits);
/// The system is asked how much memory it has whenever tensors come to hold more than this.
constexpr uint64_t kMostBytesUnasked = 128 << 20;
/// A freed id rests this long, so that a stale pointer is reported rather than redirected.
constexpr size_t kRestingIds = 1 << 14;

/// Keeps a few freed blocks. The system would unmap them, and a loop that makes and drops a large
/// tensor would then spend most of its time in page faults.
class BlockCache {
 public:
  ~BlockCache() { clear(); }

  void* take(size_t size) {
    for (size_t i = blocks_.size(); i-- > 0;) {
      if (blocks_[i].size == size) return remove(i);
    }
    // Room for a new size comes out of the cache first, so that it barely raises peak memory.
    if (size >= kSmallest) shrink_to(bytes_ > size ? bytes_ - size : 0);
    return nullptr;
  }

  void give(void* block, size_t size) {
    if (size < kSmallest || size > kMostBytes) return std::free(block);
    shrink_to(kMostBytes - size);
    blocks_.push_back({block, size});
    bytes_ += size;
  }

  void clear() { shrink_to(0); }

 private:
  static constexpr size_t kSmallest = 128 << 10;
  static constexpr size_t kMostBytes = 48 << 20;

  struct Block {
    void* start;
    size_t size;
  };

  void* remove(size_t index) {
    const Block block = blocks_[index];
    blocks_.erase(blocks_.begin() + static_cast<ptrdiff_t>(index));
    bytes_ -= block.size;
    return block.start;
  }

  void shrink_to(size_t bytes) {
    while (bytes_ > bytes) std::free(remove(0));
  }

  std::vector<Block> blocks_;
  size_t bytes_ = 0;
};

struct Heap {
  std::vector<const Allocation*> by_id{nullptr};  // Id 0 is the null pointer's.
  std::deque<uint32_t> free_ids;
  BlockCache cache;
  size_t live_bytes = 0;
  /// For all allocations together, since those that are not yet written count nowhere else.
  uint64_t most_bytes = UINT64_MAX;

  bool has_room_for(uint64_t size) {
    if (live_bytes + size <= kMostBytesUnasked) return true;
    if (live_bytes <= kMostBytesUnasked) most_bytes = live_bytes + available_memory() / 10 * 9;
    return live_bytes + size <= most_bytes;
  }
};

// Never destroyed, because tensors in other static objects may outlive it.
Heap& heap = *new Heap;

/// Touching fresh memory for the first time costs far less in huge pages.
void* prefer_huge_pages(void* block, [[maybe_unused]] size_t size) {
#if defined(__linux__) && defined(MADV_HUGEPAGE)
  constexpr size_t kHugePage = 2 << 20;
  if (block != nullptr && size >= 2 * kHugePage) {
    const size_t skipped = -reinterpret_cast<uintptr_t>(block) % kHugePage;
    madvise(static_cast<std::byte*>(block) + skipped, (size - skipped) / kHugePage * kHugePage,
            MADV_HUGEPAGE);
  }
#endif
  return block;
}

void* obtain(size_t size, Allocation::Fill fill) {
  const bool zero = fill == Allocation::Fill::Zero;
  if (void* block = heap.cache.take(size)) return zero ? std::memset(block, 0, size) : block;
  const auto fresh = [&] {
    return prefer_huge_pages(zero ? std::calloc(size, 1) : std::malloc(size), size);
  };
  if (void* block = fresh()) return block;
  heap.cache.clear();
  return fresh();
}

double gibibytes(uint64_t bytes) { return static_cast<double>(bytes) / (1 << 30); }

Error refusal_of(uint64_t size) {
  constexpr bool kIsWasm = sizeof(void*) == 4;
  const std::string limit =
      size > kLargestAllocation
          ? kp::format("one may take {:.2f} GiB at most", gibibytes(kLargestAllocation))
      : heap.live_bytes + size > heap.most_bytes
          ? kp::format("{:.2f} GiB are in use, and all together may take {:.2f} GiB",
                       gibibytes(heap.live_bytes), gibibytes(heap.most_bytes))
          : kp::format("{:.2f} GiB are in use, and no more is to be had",
                       gibibytes(heap.live_bytes));
  return error("OutOfMemoryError", "cannot allocate {:.2f} GiB for a tensor: {}", gibibytes(size),
               limit)
      .help(kp::format("use smaller sizes{}{}",
                       size > kLargestAllocation ? "" : ", or drop tensors that are done with",
                       kIsWasm ? "; the native command is not held to wasm's 4 GiB" : ""));
}

}  // namespace

Allocation::Allocation(uint64_t size, Fill fill) : size_(size) {
  if (size <= kLargestAllocation && heap.has_room_for(size))
    block_ = obtain(size_ + kAlignment, fill);
  if (block_ == nullptr) throw refusal_of(size);
  data_ = static_cast<std::byte*>(block_) + (-reinterpret_cast<uintptr_t>(block_) % kAlignment);
  heap.live_bytes += size_;
}

Allocation::~Allocation() {
  heap.cache.give(block_, size_ + kAlignment);
  heap.live_bytes -= size_;
  if (id_ != 0) {
    heap.by_id[id_] = nullptr;
    heap.free_ids.push_back(id_);
  }
}

Address Allocation::address() {
  if (id_ == 0) {
    if (heap.free_ids.size() > kRestingIds) {
      id_ = heap.free_ids.front();
      heap.free_ids.pop_front();
    } else if (heap.by_id.size() < kMostIds) {
      id_ = static_cast<uint32_t>(heap.by_id.size());
      heap.by_id.emplace_back();
    } else {
      throw error("OutOfMemoryError", "more than {} live tensors have an address", kMostIds);
    }
    heap.by_id[id_] = this;
  }
  return first_byte_of(id_);
}

const Allocation* Allocation::find(Address address) {
  const uint32_t id = allocation_id(address);
  return id < heap.by_id.size() ? heap.by_id[id] : nullptr;
}

size_t Allocation::live_bytes() { return heap.live_bytes; }

std::vector<Address> addressed_allocations() {
  std::vector<Address> addresses;
  for (uint32_t id = 0; id < heap.by_id.size(); ++id) {
    if (heap.by_id[id] != nullptr) addresses.push_back(first_byte_of(id));
  }
  return addresses;
}

}  // namespace kp
