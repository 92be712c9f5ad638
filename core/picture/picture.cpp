#include "picture/picture.h"

#include <algorithm>
#include <tuple>

#include "support/addressed_allocations.h"

namespace kp::picture {
namespace {

/// A picture goes past its tensor by the tensor's own length, or by this much if that is more.
constexpr int64_t kShortestReach = 64;

/// From the first byte of a view to just past its last.
int64_t span_bytes(const View& view) {
  int64_t last = 0;
  for (int axis = 0; axis < view.shape.size(); ++axis) {
    last += (view.shape[axis] - 1) * view.strides[axis];
  }
  return (last + 1) * view.element_bytes();
}

/// A whole allocation, in rows like those of its first argument if they fit.
View view_of_storage(std::string name, uint32_t allocation, const Memory& memory) {
  const auto size = static_cast<int64_t>(byte_size(memory.type));
  tensor::Tensor layout{.type = memory.type, .shape = {memory.bytes / size}};
  if (memory.rows && memory.bytes % memory.rows->pitch == 0) {
    layout.shape = {memory.bytes / memory.rows->pitch, memory.rows->pitch / size};
  }
  layout.strides = tensor::contiguous_strides(layout.shape);
  return {std::move(name), layout, first_byte_of(allocation)};
}

/// Writes come first, and masked lanes last.
int order_of(const Touch& touch, const Trace& trace) {
  return touch.lane == Lane::Masked ? 2 : trace.sites[touch.site].writes() ? 0 : 1;
}

using SortedVisits = std::map<std::tuple<int, uint32_t, uint32_t, Lane>, Visit>;

SortedVisits visits_in(HistoryId history, const Trace& trace) {
  SortedVisits visits;
  for (HistoryId id = history; id != kNoHistory; id = trace.histories[id].parent) {
    const Touch& touch = trace.histories[id].touch;
    const auto [entry, is_new] =
        visits.try_emplace({order_of(touch, trace), touch.program, touch.site, touch.lane});
    const bool is_store = touch.lane == Lane::Live && !trace.sites[touch.site].reads();
    entry->second = {touch, is_store && !is_new};
  }
  return visits;
}

}  // namespace

Picture::Picture(const ir::Kernel& kernel, std::span<const View> arguments,
                 std::span<const View> others, Run run)
    : trace_(trace_launch(kernel, arguments, run)), looks_(looks_of(trace_, {})) {
  for (const View& view : arguments) {
    const bool is_alone = std::ranges::none_of(arguments, [&](const View& other) {
      return other.allocation == view.allocation &&
             (other.origin != view.origin || span_bytes(other) != span_bytes(view));
    });
    add_panel(Panel::Kind::Argument, view, is_alone);
  }
  for (const View& view : others) {
    const auto memory = trace_.memories.find(view.allocation);
    if (memory != trace_.memories.end() && memory->second.type == view.type) {
      add_panel(Panel::Kind::Indirect, view, true);
    }
  }
  for (const auto& [allocation, memory] : trace_.memories)
    add_storage_if_needed(allocation, memory);
}

size_t Picture::memory_bytes() const {
  return trace_.table_bytes() + looks_.size() * (sizeof(Histories::Node) + sizeof(Look));
}

void Picture::add_panel(Panel::Kind kind, const View& view, bool is_alone) {
  Panel& panel = panels_.emplace_back(Panel{kind, {view, overhang_of(view, is_alone)}});
  const Rectangle whole{.end = {panel.sheet.rows.size(), panel.sheet.columns.size()}};
  reader_of(panel.sheet).for_each_stroke(whole, [&](const Stroke& stroke) {
    const uint16_t flags = stroke.look.flags;
    if ((flags & kReached) != 0 && (flags & kOutsideView) == 0) panel.reached += stroke.length;
    for (int bit = 0; bit < kLastingFlagCount; ++bit) {
      if ((flags >> bit & 1) == 0) continue;
      Tally& tally = panel.tallies[bit];
      if (tally.count == 0) tally.first = stroke.first;
      tally.count += stroke.length;
    }
  });
}

/// Reaches as far as something was touched, but not into what may be another argument.
Overhang Picture::overhang_of(const View& view, bool is_alone) const {
  const Memory& memory = memory_of(view);
  const int64_t length = view.shape[view.outer_axis()];
  const int64_t step = view.strides[view.outer_axis()] * view.element_bytes();
  const int64_t reach = std::max(length, kShortestReach) * step;
  const int64_t end = view.origin + length * step;
  // A few masked lanes are not worth a whole further slice.
  const uint16_t wanted = kReached | kOutOfBounds | (view.long_axes().size() <= 2 ? kMasked : 0);
  Overhang overhang{.fringe = fringe_of(view)};
  const auto include = [&](int64_t from, int64_t to, HistoryId id) {
    if ((looks_[id].flags & wanted) == 0) return;
    overhang.before = std::max(overhang.before, divide_up(view.origin - from, step));
    overhang.after = std::max(overhang.after, divide_up(to - end, step));
  };
  if (is_alone || view.origin == 0) {
    memory.cells.for_each_run(view.origin - reach, view.origin, include);
  }
  if (is_alone || view.origin + span_bytes(view) == memory.bytes) {
    memory.cells.for_each_run(end, end + reach, include);
  }
  return overhang;
}

int64_t Picture::fringe_of(const View& view) const {
  const Memory& memory = memory_of(view);
  if (!memory.fringe || memory.rows != Rows::of(view)) return 0;
  int64_t bytes = 0;
  memory.fringe->for_each_run(0, memory.bytes, [&](int64_t begin, int64_t end, HistoryId id) {
    if (id != kNoHistory) bytes = std::max(bytes, end - memory.rows->start_of_row_at(begin));
  });
  return std::min(bytes, memory.rows->pitch) / view.element_bytes();
}

void Picture::add_storage_if_needed(uint32_t allocation, const Memory& memory) {
  int64_t reached_bytes = 0;
  memory.cells.for_each_run(0, memory.bytes, [&](int64_t begin, int64_t end, HistoryId id) {
    if ((looks_[id].flags & kReached) != 0) reached_bytes += end - begin;
  });
  std::vector<std::string_view> names;
  for (const Panel& panel : panels_) {
    const View& view = panel.sheet.view;
    if (view.allocation != allocation) continue;
    if (panel.reached * view.element_bytes() >= reached_bytes) return;
    names.push_back(view.name);
  }
  const auto number = 1 + std::ranges::count(panels_, Panel::Kind::Storage, &Panel::kind);
  std::string name = names.empty() ? kp::format("storage {}", number) : "storage of " + join(names);
  add_panel(Panel::Kind::Storage, view_of_storage(std::move(name), allocation, memory), true);
}

Image Picture::draw(const Panel& panel, const Rectangle& rectangle, const Cell& most,
                    const Filter& filter) {
  if (filter != filter_) {
    looks_ = looks_of(trace_, filter);
    filter_ = filter;
  }
  return image_of(reader_of(panel.sheet), rectangle, most);
}

Visits Picture::visits_to(const Panel& panel, const Cell& cell) const {
  if (std::min(cell.row, cell.column) < 0 || cell.row >= panel.sheet.rows.size() ||
      cell.column >= panel.sheet.columns.size()) {
    throw error("IndexError", "the picture of {} has no cell ({}, {})", panel.sheet.view.name,
                cell.row, cell.column);
  }
  SortedVisits visits;
  for (const HistoryId history : reader_of(panel.sheet).histories_at(cell)) {
    visits.merge(visits_in(history, trace_));
  }
  Visits result{.count = visits.size()};
  for (const auto& [key, visit] : visits) {
    if (result.listed.size() == kMostListedTouches) break;
    result.listed.push_back(visit);
  }
  return result;
}

std::optional<Spot> Picture::find(const Panel& panel, int64_t offset) const {
  const auto spot_in = [&](const Panel& candidate) -> std::optional<Spot> {
    if (candidate.sheet.view.allocation != panel.sheet.view.allocation) return std::nullopt;
    const std::optional<Cell> cell = candidate.sheet.cell_at(offset);
    if (!cell) return std::nullopt;
    return Spot{static_cast<size_t>(&candidate - panels_.data()), *cell};
  };
  std::optional<Spot> spot = spot_in(panel);
  for (const Panel& other : panels_) {
    if (!spot) spot = spot_in(other);
  }
  return spot;
}

}  // namespace kp::picture
