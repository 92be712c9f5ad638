#pragma once

#include <optional>
#include <span>

#include "ir/queries.h"
#include "support/function_ref.h"
#include "vm/materialize.h"
#include "vm/memory.h"

/// Four ways to walk the memory that a tile of pointers names, fastest first. The first three give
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
  bool has_all_lanes() const { return mask().form == Form::Uniform && mask().base != 0; }
  bool has_no_live_lane() const { return mask().form == Form::Uniform && mask().base == 0; }
};

/// The access of a load, a store or an atomic, whose elements in memory have `size` bytes.
inline Access access_of(const Instruction& instruction, Frame& frame, size_t size) {
  const std::optional<size_t> mask = mask_index(*instruction.op);
  return {frame, instruction, mask ? &instruction.in[*mask] : nullptr, size};
}

/// The live lanes are the first `length`, and their elements lie side by side in that order.
struct MemoryLine {
  std::byte* data = nullptr;  ///< Null if that is not so.
  int32_t length = 0;
};

inline MemoryLine find_line(const Access& access) {
  const Tile& pointers = access.pointers();
  const Tile& mask = access.mask();
  const ir::Shape& shape = access.shape();
  if (pointers.form != Form::Affine) return {};
  int32_t length = access.pointer_operand().count;
  if (mask.form != Form::Uniform) {
    if (mask.form != Form::Box || shape.rank() != 1 || mask.axes[0].off_at_start() != 0) return {};
    length -= static_cast<int32_t>(mask.axes[0].off_at_end());
  }
  const auto size = static_cast<int64_t>(access.size);
  int64_t step = size;
  for (int axis = shape.rank(); axis-- > 0; step *= shape[axis]) {
    if (pointers.axes[axis].step != step && shape[axis] > 1) return {};
  }
  return {locate_elements(pointers.base, {0, (length - 1) * size}, access.size), length};
}

/// Whether storing elements of `size` bytes along `line` may change an element of a flat operand
/// before it is read. The operand may be a view of that memory.
inline bool is_disturbed(const Tile& tile, const Operand& operand, const MemoryLine& line,
                         size_t size) {
  if (tile.form != Form::Data || (tile.data == line.data && operand.size == size)) return false;
  return overlap(tile.data, operand.bytes(), line.data, line.length * size);
}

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

void report_bad_lanes(const Access& access, std::span<const Address> addresses);

/// Calls `visit(lane, element)` for the live lanes in row-major order. The element is null for a
/// stray load that the launch allows; any other bad address throws.
template <typename Visit>
void for_each_lane(const Access& access, const Visit& visit) {
  const auto count = static_cast<size_t>(access.pointer_operand().count);
  const std::span addresses(
      reinterpret_cast<const Address*>(dense_data(access.frame, access.pointer_operand())), count);
  const std::byte* mask =
      access.has_all_lanes() ? nullptr : dense_data(access.frame, *access.mask_operand);
  ElementLocator locate(access.size);
  bool is_reported = false;
  for (size_t lane = 0; lane < count; ++lane) {
    if (mask != nullptr && mask[lane] == std::byte{0}) continue;
    std::byte* element = locate(addresses[lane]);
    if (element == nullptr && !is_reported) [[unlikely]] {
      report_bad_lanes(access, addresses);
      is_reported = true;
    }
    visit(lane, element);
  }
}

}  // namespace kp::vm
