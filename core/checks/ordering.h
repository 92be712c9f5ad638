#pragma once

#include <cstdint>
#include <queue>
#include <vector>

namespace kp::checks {

/// Which parts of a launch's programs must happen before which others, on any schedule.
///
/// A part is what one program does between two atomics that synchronise. Each part follows at most
/// two earlier ones. Vector clocks would cost a step for each program at each atomic; this graph is
/// searched only when two programs meet at an element, and only as far back as they did.
class Ordering {
 public:
  using Part = uint32_t;
  static constexpr Part kNone = 0;

  /// A new part of the program at `position`, which follows both of the others.
  Part add(int64_t position, Part first = kNone, Part second = kNone);
  /// Stands for both, and belongs to no program.
  Part join(Part first, Part second) { return second == kNone ? first : add(-1, first, second); }

  int64_t position_of(Part part) const { return parts_[part].position; }
  size_t size() const { return parts_.size(); }

  /// `current` is the latest part of its program.
  bool precedes(Part earlier, Part current);

 private:
  struct Node {
    int64_t position;
    Part before[2];
    /// The latest search that reached it.
    uint32_t search = 0;
  };

  void reach(Part part);

  std::vector<Node> parts_{{-1, {kNone, kNone}}};
  // A search goes on from where it stopped for as long as the same program asks.
  int64_t searcher_ = -1;
  uint32_t search_ = 0;
  std::priority_queue<Part> frontier_;
};

}  // namespace kp::checks
