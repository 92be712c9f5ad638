#include "vm/group_code.h"

#include <algorithm>
#include <bit>

#include "vm/lifetimes.h"
#include "vm/steps.h"
#include "vm/store_order.h"

namespace kp::vm {
namespace {

using ir::OpKind;

constexpr int64_t kFewestPrograms = 32;
/// The first and last groups of a row of the grid often run program by program, for their masks or
/// because they are not whole. So a row has at least this many.
constexpr int32_t kFewestGroupsInRow = 8;
constexpr int32_t kLargestGroup = 256;
/// From this many elements on, a program is quicker alone than lane by lane in a group.
constexpr int64_t kLargeTile = 128;

/// Whether its stores are all that a program leaves behind, and it waits for no other.
bool may_run_again(const ir::Region& region) {
  return std::ranges::all_of(region.ops, [](const ir::Op& op) {
    if (op.kind == OpKind::Load) return !synchronises(op);
    const bool is_harmless = effect_of(op.kind) == ir::Effect::Pure || op.kind == OpKind::Store ||
                             op.kind == OpKind::Barrier || op.kind == OpKind::If ||
                             op.kind == OpKind::For;
    return is_harmless && std::ranges::all_of(op.regions, may_run_again);
  });
}

void allow_retreats(Bytecode& bytecode, const Grouping& grouping) {
  for (Instruction& instruction : bytecode.instructions) {
    if (instruction.is_mapped() && grouping.differs(instruction.op->results[0])) {
      allow_retreat(instruction);
    }
  }
}

}  // namespace

GroupCodes::GroupCodes(const ir::Kernel& kernel) : kernel_(kernel) {
  if (!may_run_again(kernel.body)) return;
  use_ = memory_use_of(kernel);
  if (use_.read.has_others || use_.written.has_others) return;
  grouping_.emplace(kernel);
  shares_loads_ =
      std::ranges::any_of(common_ops(kernel, {.is_group = true}), [&](const ir::Op* op) {
        return op->kind == OpKind::Load && !kernel.type(op->results[0]).is_scalar();
      });
}

bool GroupCodes::may_pay(const Launch& launch) {
  return launch.first_program == 0 && count_programs(launch.grid) >= kFewestPrograms;
}

bool GroupCodes::reads_what_it_writes(const Launch& launch) const {
  for (const size_t written : use_.written.parameters) {
    const uint32_t id = allocation_id(launch.arguments[written]);
    for (const size_t read : use_.read.parameters) {
      if (allocation_id(launch.arguments[read]) == id) return true;
    }
  }
  return false;
}

int32_t GroupCodes::size_for(int32_t row_length) const {
  const auto most =
      static_cast<uint32_t>(std::clamp(row_length / kFewestGroupsInRow, 1, kLargestGroup));
  return std::min(grouping_->largest_size(), static_cast<int32_t>(std::bit_floor(most)));
}

const GroupCode* GroupCodes::find(const Launch& launch) {
  if (!grouping_ || reads_what_it_writes(launch)) return nullptr;
  const int32_t size = size_for(launch.grid[0]);
  if (size == 1 && !shares_loads_) return nullptr;
  if (const auto known = by_size_.find(size); known != by_size_.end()) return &known->second;
  GroupCode code{size, size == 1 ? kernel_ : grouping_->grouped(size)};
  if (size > 1) delay_stored_values(code.kernel.body);
  // The bytecode points to ops, which stay where they are as the kernel moves.
  code.bytecode = lower(code.kernel, {.is_group = true});
  if (size > 1 && grouping_->largest_tile() >= kLargeTile)
    allow_retreats(code.bytecode, *grouping_);
  return &by_size_.emplace(size, std::move(code)).first->second;
}

}  // namespace kp::vm
