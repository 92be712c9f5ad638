#pragma once

#include <optional>

#include "support/function_ref.h"
#include "vm/faults.h"
#include "vm/materialize.h"
#include "vm/memory.h"

/// Three ways to walk the memory that a tile of pointers names, fastest first. The first two give
/// up on any address that is not valid, and leave it to the last to find and report the lane.
namespace kp::vm {

/// The operands of a load, store or atomic.
struct Access {
  Frame& frame;
  const Instruction& instruction;
  const Operand* mask_operand;  ///< May be null.
  size_t size;                  ///< Of one element in memory.

  const Operand& pointer_operand() const { return instruction.in[0]; }
  const Tile& pointers() const { return frame[pointer_operand()]; }
  const ir::Shape& shape() const { return pointer_operand().shape; }
  const Tile& mask() const {
    static constexpr Tile kAllLive{.form = Form::Uniform, .base = 1};
    return mask_operand != nullptr ? frame[*mask_operand] : kAllLive;
  }
  bool has_no_live_lane() const { return mask().form == Form::Uniform && mask().base == 0; }
};

/// Affine pointers under a box mask: one strided array, checked once.
struct MemoryBlock {
  BoxRegion box;
  std::byte* data;  ///< The box's first element.
  Strides strides;
  const Allocation* allocation;
};

std::optional<MemoryBlock> find_block(const Access& access);

/// Live lanes that follow each other along one axis, and are evenly spaced in memory.
struct MemoryRun {
  Index start;
  int32_t length;
  std::byte* data;
  ptrdiff_t stride;
};

/// An axis along which the pointers are affine, contiguous if there is one; or -1.
int find_run_axis(const Access& access);
/// False if it gave up part of the way.
bool for_each_run(const Access& access, int axis, FunctionRef<void(const MemoryRun&)> visit);

/// Calls `visit(lane, element)` for the live lanes in row-major order. The element is null for a
/// stray load that the launch allows; any other bad address throws.
template <typename Visit>
void for_each_lane(const Access& access, const Visit& visit) {
  const auto count = static_cast<size_t>(access.pointer_operand().count);
  const std::span addresses(
      reinterpret_cast<const Address*>(dense_data(access.frame, access.pointer_operand())), count);
  const std::byte* mask =
      access.mask_operand != nullptr ? dense_data(access.frame, *access.mask_operand) : nullptr;
  ElementLocator locate(access.size);
  bool is_reported = false;
  for (size_t lane = 0; lane < count; ++lane) {
    if (mask != nullptr && mask[lane] == std::byte{0}) continue;
    std::byte* element = locate(addresses[lane]);
    if (element == nullptr && !is_reported) [[unlikely]] {
      report_bad_access(*access.frame.run,
                        {*access.instruction.op, access.frame.program, addresses, mask});
      is_reported = true;
    }
    visit(lane, element);
  }
}

}  // namespace kp::vm
