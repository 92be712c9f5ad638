#include "checks/marks.h"

#include <algorithm>

namespace kp::checks {

Marks marks_unless_clean(LaneBytes lanes) {
  Mark any = 0;
  for (const Mark mark : lanes) any |= mark;
  return any == 0 ? nullptr : std::make_shared<const LaneBytes>(std::move(lanes));
}

void MarkedValues::set(ir::ValueId value, Marks marks) {
  Marks& held = marks_[index_of(value)];
  marked_count_ = marked_count_ - size_t{held != nullptr} + size_t{marks != nullptr};
  held = std::move(marks);
}

void MarkedValues::copy(std::span<const ir::ValueId> from, std::span<const ir::ValueId> to) {
  if (is_clean()) return;
  std::vector<Marks> moved;
  for (const ir::ValueId value : from) moved.push_back((*this)[value]);
  for (size_t i = 0; i < to.size(); ++i) set(to[i], std::move(moved[i]));
}

void MarkedValues::clear() {
  if (!is_clean()) std::ranges::fill(marks_, nullptr);
  marked_count_ = 0;
}

}  // namespace kp::checks
