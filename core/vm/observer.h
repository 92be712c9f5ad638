#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "ir/ir.h"
#include "support/allocation.h"
#include "support/grid.h"

namespace kp::vm {

struct Frame;
struct Instruction;

/// Which program of the grid.
struct ProgramId {
  int64_t position = 0;  ///< In grid order, axis 0 fastest.
  std::array<int32_t, 3> along{};

  static ProgramId at(const Grid& grid, int64_t position) {
    const int64_t row = position / grid[0];
    return {position,
            {static_cast<int32_t>(position % grid[0]), static_cast<int32_t>(row % grid[1]),
             static_cast<int32_t>(row / grid[1])}};
  }
};

struct Interval {
  int64_t low;
  int64_t high;  ///< Inclusive.
};

/// Live lanes of an access that are evenly spaced both in the tile and in one allocation.
struct MemorySpan {
  Address address;
  int64_t stride;  ///< In bytes.
  int32_t length;
  int32_t first_lane;  ///< Row-major.
  int32_t lane_stride;
};

/// `rows` evenly spaced runs of `bytes` bytes each, in one allocation.
struct MemoryPatch {
  Address address;  ///< The lowest.
  int64_t bytes;
  int64_t rows = 1;
  int64_t stride = 0;  ///< From row to row; at least `bytes`, if there are several.

  Address end() const { return address + (rows - 1) * stride + bytes; }
};

/// The memory that an access touches, without a word on which lane touches what.
struct Footprint {
  /// They may overlap each other.
  std::vector<MemoryPatch> patches;
  /// Whether lanes that share an element were left out of the patches.
  bool omits_repeats = false;
};

/// An op that a program is about to run, or has just run. Nothing is computed until it is asked
/// for, and what it gives is valid only during the observer's call.
class OpEvent {
 public:
  OpEvent(const Instruction& instruction, Frame& frame)
      : instruction_(instruction), frame_(frame) {}

  const ir::Op& op() const;
  const ProgramId& program() const;

  /// Dense row-major arrays. Results exist only after the op, and a branch's or a loop's operands
  /// only before it.
  const std::byte* operand(size_t index) const;
  const std::byte* result(size_t index) const;
  /// Bounds on an integer operand or a mask, where they are known without reading its elements.
  std::optional<Interval> operand_range(size_t index) const;
  /// Of a load, store or atomic. Lanes that lie outside every tensor are left out.
  std::span<const MemorySpan> spans() const;
  /// The same memory as `spans`, and for the usual tile in one patch. It replaces `footprint`.
  void find_footprint(Footprint& footprint) const;

 private:
  const Instruction& instruction_;
  Frame& frame_;
};

/// The interpreter's one hook, for checks, traces and debuggers. An observed kernel runs as it was
/// given, on one thread and in a fixed order, from bytecode of its own: other launches pay nothing
/// for it. Programs follow each other in grid order, but one that waits is set aside for a time.
/// Any member may throw to end the launch.
class Observer {
 public:
  struct Interest {
    bool before = false;
    bool after = false;
    /// In entering and leaving the regions of a branch or a loop.
    bool regions = false;
    /// Of an access: `before` asks only about its pointers and its mask, so the values that it
    /// moves need not lie in memory.
    bool only_addresses = false;
  };

  virtual ~Observer() = default;
  /// Asked once for each op, as the kernel is compiled.
  virtual Interest interest_in(const ir::Op& op) const = 0;

  virtual void before(const OpEvent& /*event*/) {}
  virtual void after(const OpEvent& /*event*/) {}
  /// The event's operands are the region's arguments on entering, and its yields on leaving.
  virtual void enter(const OpEvent& /*event*/, size_t /*region*/) {}
  virtual void leave(const OpEvent& /*event*/, size_t /*region*/) {}
  virtual void end_program(const ProgramId& /*program*/) {}
};

}  // namespace kp::vm
