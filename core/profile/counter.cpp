#include "profile/counter.h"

#include "ir/queries.h"
#include "support/interrupt.h"

namespace kp::profile {
namespace {

/// The innermost line of the user's that an op comes from, without counts.
Line line_of(const ir::Kernel& kernel, const ir::Op& op) {
  const std::vector<CallSite> path = Diagnostic{.path = kernel.call_path(op.location)}.user_path();
  if (path.empty()) return {};
  const Span& span = path.front().span;
  const uint32_t number = span.file->position(span.begin).line;
  std::string_view text = span.file->line(number);
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t")));
  return {span.file->name(), number, std::string(text)};
}

}  // namespace

Counts& Counts::operator+=(const Counts& other) {
  flops += other.flops;
  loaded_bytes += other.loaded_bytes;
  stored_bytes += other.stored_bytes;
  lanes += other.lanes;
  masked_lanes += other.masked_lanes;
  sectors += other.sectors;
  used_bytes += other.used_bytes;
  return *this;
}

Counts Profile::total() const {
  Counts total;
  for (const Line& line : lines) total += line.counts;
  return total;
}

Counter::Counter(const ir::Kernel& kernel) : kernel_(kernel) {
  ir::for_each_program_op(kernel.body, [&](const ir::Op& op) {
    Site site{flops_of(kernel, op)};
    if (ir::is_access(op)) site.access.emplace(kernel, op);
    if (site.access || site.flops.count > 0) sites_.emplace(&op, site);
  });
}

Counter::Interest Counter::interest_in(const ir::Op& op) const {
  return {.before = sites_.contains(&op)};
}

void Counter::before(const vm::OpEvent& event) {
  Site& site = sites_.at(&event.op());
  if (site.access) return count_access(site, event);
  site.counts.flops += site.flops.count;
}

void Counter::count_access(Site& site, const vm::OpEvent& event) {
  const vm::AccessShape& access = *site.access;
  Counts& counts = site.counts;
  counts.lanes += access.lanes();
  counts.masked_lanes += access.count_masked_lanes(event);

  const std::span<const vm::MemorySpan> spans = event.spans();
  int64_t live_lanes = 0;
  for (const vm::MemorySpan& span : spans) live_lanes += span.length;
  counts.flops += site.flops.count / access.lanes() * live_lanes;

  coverage_.assign(spans, access.element_bytes());
  counts.sectors += coverage_.count_sectors();
  counts.used_bytes += coverage_.count_bytes();
  if (event.op().kind != ir::OpKind::Store) {
    counts.loaded_bytes += live_lanes * access.element_bytes();
    read_.add(coverage_);
  }
  if (event.op().kind != ir::OpKind::Load) {
    counts.stored_bytes += live_lanes * access.element_bytes();
    written_.add(coverage_);
  }
}

Profile Counter::count(const Grid& grid, FunctionRef<void()> run) {
  try {
    run();
  } catch (const Error& problem) {
    if (is_interrupt(problem.diagnostic())) throw;
    return summarise(grid, true);
  }
  return summarise(grid, false);
}

Profile Counter::summarise(const Grid& grid, bool failed) const {
  Profile profile{
      .kernel = kernel_.name,
      .grid = grid,
      .footprint_bytes = (read_.count_sectors() + written_.count_sectors()) * kSectorBytes,
      .failed = failed};
  std::map<std::pair<std::string, uint32_t>, Line> lines;
  for (const auto& [op, site] : sites_) {
    if (site.counts == Counts{}) continue;
    const Line line = line_of(kernel_, *op);
    lines.try_emplace({line.file, line.number}, line).first->second.counts += site.counts;
    profile.flops_by_unit[static_cast<size_t>(site.flops.unit)] += site.counts.flops;
  }
  for (auto& [place, line] : lines) profile.lines.push_back(std::move(line));
  return profile;
}

}  // namespace kp::profile
