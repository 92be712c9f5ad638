#include "vm/observed_access.h"
#include "ir/queries.h"

#include <algorithm>

namespace kp::vm {

AccessShape::AccessShape(const ir::Kernel& kernel, const ir::Op& access)
    : tile(kernel.type(access.operands[0]).shape),
      element(kernel.type(access.operands[0]).element.pointee().storage()) {}

int64_t AccessShape::count_masked_lanes(const OpEvent& event) const {
  const std::optional<size_t> index = mask_index(event.op());
  if (!index) return 0;
  const std::optional<Interval> range = event.operand_range(*index);
  if (range && range->low == range->high) return range->low == 0 ? lanes() : 0;
  const std::byte* mask = event.operand(*index);
  return std::count(mask, mask + lanes(), std::byte{0});
}

}  // namespace kp::vm
