#pragma once

#include <vector>

#include "ir/ir.h"

namespace kp::vm {

/// Rewrites a kernel so that one program does the work of several that follow each other along
/// axis 0 of the grid. Each value that differs between them gets a new first axis.
class Grouping {
 public:
  /// `kernel` must be optimised, and outlive this. It has no atomics, prints or `while` loops.
  explicit Grouping(const ir::Kernel& kernel);

  /// The most programs that are worth grouping. It is 1 if their tiles are large already, they
  /// may take different paths, or a group would round differently.
  int32_t largest_size() const { return largest_size_; }
  /// Whether a value of the kernel differs between the programs of a group.
  bool differs(ir::ValueId value) const { return differs_[index_of(value)]; }
  /// The most elements in such a value.
  int64_t largest_tile() const { return largest_tile_; }

  /// Program p of the result is programs p to p + size - 1. `size` is a power of two.
  ir::Kernel grouped(int32_t size) const;

 private:
  void mark(ir::ValueId value);
  void spread_marks(const ir::Region& region);
  bool can_group(const ir::Region& region) const;
  bool can_group(const ir::Op& op) const;
  bool rounds_alike_in_groups(const ir::Op& fold) const;
  bool is_alike_throughout(const ir::Region& region) const;

  const ir::Kernel& kernel_;
  std::vector<bool> differs_;
  bool has_new_marks_ = false;
  int64_t largest_tile_ = 1;
  int32_t largest_size_ = 1;
};

}  // namespace kp::vm
