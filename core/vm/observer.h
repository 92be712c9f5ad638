#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "ir/ir.h"

namespace kp::vm {

/// One op that a program has just run. Values are dense row-major arrays, valid during the call.
struct OpEvent {
  const ir::Op& op;
  std::array<int32_t, 3> program;
  /// Empty for branches and loops, whose ops have had their own events.
  std::span<const std::byte* const> operands;
  std::span<const std::byte* const> results;
};

/// The interpreter's one hook, for checks, traces and debuggers. An observed launch runs the kernel
/// as the front end made it, on one thread and in a fixed order, from bytecode of its own: other
/// launches pay nothing for it. It may throw to end the launch.
class Observer {
 public:
  virtual ~Observer() = default;
  virtual void after(const OpEvent& event) = 0;
};

}  // namespace kp::vm
