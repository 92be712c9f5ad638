#pragma once

#include <map>
#include <optional>
#include <vector>

#include "ir/pointer_origins.h"
#include "vm/bytecode.h"
#include "vm/grouping.h"
#include "vm/launch.h"

namespace kp::vm {

/// Bytecode that runs `size` programs at once, and loads once what all of them load.
struct GroupCode {
  int32_t size;
  ir::Kernel kernel;
  Bytecode bytecode;
};

/// Makes a kernel's `GroupCode` for launches that read no tensor which they write. Their programs
/// cannot see each other's work or their own, so they may run in any order, and more than once: a
/// group that fails is simply run again program by program, which finds the first fault.
class GroupCodes {
 public:
  /// `kernel` must be optimised, and outlive this.
  explicit GroupCodes(const ir::Kernel& kernel);

  /// Only a whole grid runs in groups, and a small one would not repay the compiling.
  static bool may_pay(const Launch& launch);
  /// Null if the launch cannot use one, or would gain nothing.
  const GroupCode* find(const Launch& launch);

 private:
  bool reads_what_it_writes(const Launch& launch) const;
  int32_t size_for(int32_t row_length) const;

  const ir::Kernel& kernel_;
  ir::MemoryUse use_;
  /// Absent if no launch can use a group.
  std::optional<Grouping> grouping_;
  bool shares_loads_ = false;
  std::map<int32_t, GroupCode> by_size_;
};

}  // namespace kp::vm
