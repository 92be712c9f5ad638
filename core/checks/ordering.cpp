#include "checks/ordering.h"

namespace kp::checks {

Ordering::Part Ordering::add(int64_t position, Part first, Part second) {
  parts_.push_back({position, {first, second}});
  return static_cast<Part>(parts_.size() - 1);
}

bool Ordering::precedes(Part earlier, Part current) {
  const int64_t program = position_of(current);
  if (position_of(earlier) == program) return true;
  if (searcher_ != program) {
    searcher_ = program;
    ++search_;
    frontier_ = {};
  }
  reach(current);
  while (parts_[earlier].search != search_ && !frontier_.empty() && frontier_.top() > earlier) {
    const Node& latest = parts_[frontier_.top()];
    frontier_.pop();
    for (const Part part : latest.before) reach(part);
  }
  return parts_[earlier].search == search_;
}

void Ordering::reach(Part part) {
  if (part == kNone || parts_[part].search == search_) return;
  parts_[part].search = search_;
  frontier_.push(part);
}

}  // namespace kp::checks
