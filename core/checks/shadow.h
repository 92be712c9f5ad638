#pragma once

#include <memory>
#include <optional>
#include <span>
#include <unordered_map>

#include "support/allocation.h"
#include "vm/observer.h"

namespace kp::checks {

/// Says which access touched an element. Stamps grow from launch to launch, so that old ones need
/// no clearing; 0 is no access at all.
using Stamp = uint32_t;

/// What the checks remember of each element of one allocation.
class Shadow {
 public:
  enum class Plane : uint8_t {
    /// The latest store or atomic.
    Writer,
    /// A plain access since then, or from before a run of atomics.
    Reader,
    /// What an atomic here has published.
    Released,
  };

  explicit Shadow(const Allocation& allocation)
      : allocation_(&allocation), bytes_(allocation.size()) {}

  bool belongs_to(const Allocation* allocation) const {
    return allocation == allocation_ && allocation->size() == bytes_;
  }
  const std::byte* memory() const { return allocation_->data(); }

  /// Makes each stamp stand for at most `element_bytes`. Call it before anything below.
  void resolve(size_t element_bytes) {
    if (element_bytes >> shift_ == 0) refine(element_bytes);
  }
  size_t index_of(Address address) const { return allocation_offset(address) >> shift_; }
  size_t stamps_in(size_t bytes) const { return bytes >> shift_; }

  bool has(Plane plane) const { return planes_[static_cast<int>(plane)] != nullptr; }
  /// All zero when it is first asked for.
  std::span<Stamp> operator[](Plane plane);

  /// Calls `visit(first stamp, stamps, first lane, lane stride)` for each stretch of `span` that is
  /// contiguous in memory.
  template <typename Visit>
  void for_each_stretch(const vm::MemorySpan& span, size_t element_bytes, const Visit& visit) {
    const size_t each = stamps_in(element_bytes);
    if (span.stride == static_cast<int64_t>(element_bytes)) {
      return visit(index_of(span.address), each * span.length, span.first_lane, span.lane_stride);
    }
    for (int32_t i = 0; i < span.length; ++i) {
      visit(index_of(span.address + i * span.stride), each, span.first_lane + i * span.lane_stride,
            0);
    }
  }

 private:
  void refine(size_t element_bytes);

  const Allocation* allocation_;
  size_t bytes_;
  int shift_ = 3;
  std::unique_ptr<Allocation> planes_[3];
};

/// The shadows of all allocations, and which of those began without contents.
class ShadowMemory {
 public:
  /// `address` lies in a live allocation.
  Shadow& of(Address address);

  /// `host_writes` lives as long as the allocation, and stops being 0 once host code writes to it.
  void note_uninitialised(Address address, std::weak_ptr<const uint32_t> host_writes);
  /// Whether only kernels have written to the allocation, so that its `Writer` plane tells all.
  bool began_uninitialised(Address address) const;
  /// Stops saying so once kernels have written all of it.
  void recheck_initialised(Address address);

  /// Drops what belongs to dead allocations, and gives the first stamp for a launch.
  Stamp begin_launch();
  void end_launch(Stamp first_unused) { next_stamp_ = first_unused; }

 private:
  void forget_dead_tensors();

  std::unordered_map<uint32_t, Shadow> shadows_;
  std::unordered_map<uint32_t, std::weak_ptr<const uint32_t>> uninitialised_;
  size_t forget_at_ = 0;
  Stamp next_stamp_ = 1;
};

}  // namespace kp::checks
