#include "checks/races.h"

#include <algorithm>
#include <cstring>
#include <limits>

#include "support/addressed_allocations.h"

namespace kp::checks {
namespace {

using Plane = Shadow::Plane;

/// Written without an early exit, so that it is vectorised.
bool any_from(std::span<const Stamp> stamps, Stamp first, Stamp ignored) {
  uint32_t found = 0;
  for (const Stamp stamp : stamps) found |= uint32_t{stamp >= first} & uint32_t{stamp != ignored};
  return found != 0;
}

std::string_view verb_of(const AccessSite& site) {
  return site.is_load() ? "reads" : site.is_store() ? "writes" : "updates";
}

std::string advice_on_race(const AccessSite& writer, const AccessSite& other) {
  if (writer.is_atomic() || other.is_atomic()) {
    return "programs run in any order: fill or read the tensor in a launch of its own, or use "
           "atomics for every access to it";
  }
  if (other.is_store()) {
    return "give each element one writer: check the mask, the offsets and the strides; to sum "
           "across programs, use `tl.atomic_add`";
  }
  if (other.op->operands[0] == writer.op->operands[0]) {
    return "if programs should share this element, update it with an atomic such as "
           "`tl.atomic_add`, or under a lock; if not, check the mask, the offsets and the strides";
  }
  return "programs run in any order: write to another tensor than the one that is read, or part "
         "the work into two launches";
}

}  // namespace

struct RaceCheck::Access {
  const AccessSite& site;
  const vm::OpEvent& event;
  Ordering::Part part;
  Stamp stamp;
  /// For each plane, the last stamp that was found to do no harm.
  Stamp harmless[2] = {};
  const std::byte* stored_values = nullptr;
  bool is_advised = false;
};

struct RaceCheck::Stretch {
  Shadow& shadow;
  Address allocation;
  size_t first;
  size_t count;
  int32_t first_lane;
  int32_t lane_stride;

  std::span<Stamp> in(Plane plane) const { return shadow[plane].subspan(first, count); }
};

RaceCheck::RaceCheck(LaunchScope& scope)
    : scope_(scope),
      first_stamp_(scope.shadows().begin_launch()),
      site_count_(static_cast<uint32_t>(scope.facts().sites().size())) {}

RaceCheck::~RaceCheck() {
  const uint64_t end = first_stamp_ + uint64_t{ordering_.size()} * site_count_;
  scope_.shadows().end_launch(std::min<uint64_t>(end, std::numeric_limits<Stamp>::max()));
}

Stamp RaceCheck::stamp_of(Ordering::Part part, uint32_t site) const {
  const uint64_t stamp = first_stamp_ + uint64_t{part} * site_count_ + site;
  if (stamp <= std::numeric_limits<Stamp>::max()) return static_cast<Stamp>(stamp);
  throw error("RuntimeError", "this launch has too many programs and atomics to be checked")
      .help("check it with smaller sizes");
}

Ordering::Part RaceCheck::part_of(Stamp stamp) const {
  return stamp < first_stamp_ ? Ordering::kNone : (stamp - first_stamp_) / site_count_;
}

const AccessSite& RaceCheck::site_of(Stamp stamp) const {
  return scope_.facts().sites()[(stamp - first_stamp_) % site_count_];
}

void RaceCheck::before(const AccessSite& site, const vm::OpEvent& event, Ordering::Part& part) {
  if (!scope_.may_race(site)) return;
  if (part == Ordering::kNone) part = ordering_.add(event.program().position);
  Access access{site, event, part, stamp_of(part, site.number)};
  Shadow* shadow = nullptr;
  Address allocation = 0;
  for (const vm::MemorySpan& span : event.spans()) {
    if (allocation_id(span.address) != allocation_id(allocation)) {
      allocation = allocation_start(span.address);
      shadow = &scope_.shadows().of(allocation);
      shadow->resolve(site.element_bytes);
    }
    shadow->for_each_stretch(span, site.element_bytes,
                             [&](size_t first, size_t count, int32_t lane, int32_t lane_stride) {
                               record(access,
                                      {*shadow, allocation, first, count, lane, lane_stride});
                             });
  }
}

void RaceCheck::record(Access& access, const Stretch& stretch) {
  const Stamp stamp = access.stamp;
  const Stamp first = first_stamp_;
  if (stretch.shadow.has(Plane::Writer)) check(access, stretch, Plane::Writer);
  if (access.site.is_load()) {
    // The first reader is kept, because it is the one that is not the program that will write.
    for (Stamp& reader : stretch.in(Plane::Reader)) reader = reader < first ? stamp : reader;
    return;
  }
  if (stretch.shadow.has(Plane::Reader)) {
    check(access, stretch, Plane::Reader);
    if (access.site.is_store()) std::ranges::fill(stretch.in(Plane::Reader), 0);
  }
  const std::span<Stamp> writers = stretch.in(Plane::Writer);
  if (access.site.is_atomic()) {
    // Atomics do not order each other after a plain store, so each must be checked against it.
    Stamp an_atomic = 0;
    for (size_t i = 0; i < writers.size(); ++i) {
      if (writers[i] < first || writers[i] == an_atomic) continue;
      (site_of(writers[i]).is_store() ? stretch.in(Plane::Reader)[i] : an_atomic) = writers[i];
    }
  }
  std::ranges::fill(writers, stamp);
}

void RaceCheck::check(Access& access, const Stretch& stretch, Plane plane) {
  const std::span<const Stamp> stamps = stretch.in(plane);
  Stamp& harmless = access.harmless[static_cast<int>(plane)];
  for (size_t i = 0; any_from(stamps.subspan(i), first_stamp_, harmless);) {
    // Looking again after each element would be quadratic where programs alternate.
    for (const size_t end = std::min(stamps.size(), 2 * i + 1); i < end; ++i) {
      const Stamp earlier = stamps[i];
      if (earlier < first_stamp_ || earlier == harmless) continue;
      const bool are_atomics = access.site.is_atomic() && site_of(earlier).is_atomic();
      if (are_atomics || ordering_.precedes(part_of(earlier), access.part)) {
        harmless = earlier;
        continue;
      }
      const size_t each = stretch.shadow.stamps_in(access.site.element_bytes);
      const bool repeats = repeats_a_store(access, stretch, i, earlier);
      if (!repeats || (site_of(earlier).is_store() && !std::exchange(access.is_advised, true))) {
        report(access, stretch.allocation + (stretch.first + i) / each * access.site.element_bytes,
               earlier, repeats ? Verdict::Advice : Verdict::Fault);
      }
      if (!repeats) return;
    }
  }
}

/// Whether this stores the very value that a store of the earlier program has left there.
bool RaceCheck::repeats_a_store(Access& access, const Stretch& stretch, size_t offset,
                                Stamp earlier) const {
  if (!access.site.is_store()) return false;
  const Stamp writer = stretch.in(Plane::Writer)[offset];
  if (writer < first_stamp_ || !site_of(writer).is_store()) return false;
  if (ordering_.position_of(part_of(writer)) != ordering_.position_of(part_of(earlier)))
    return false;
  if (access.stored_values == nullptr) access.stored_values = access.event.operand(1);
  const size_t size = access.site.element_bytes;
  const size_t each = stretch.shadow.stamps_in(size);
  const size_t lane = stretch.first_lane + offset / each * stretch.lane_stride;
  return std::memcmp(stretch.shadow.memory() + (stretch.first + offset) / each * size,
                     access.stored_values + lane * size, size) == 0;
}

void RaceCheck::report(const Access& access, Address address, Stamp earlier, Verdict verdict) {
  struct Side {
    const AccessSite* site;
    Occasion occasion;
  };
  const AccessSite& before = site_of(earlier);
  Side writer{&access.site,
              scope_.occasion_of(access.event, scope_.element_at(access.site, address))};
  Side other{
      &before,
      {before.op, ordering_.position_of(part_of(earlier)), {}, scope_.element_at(before, address)}};
  // One race is then one finding, whichever of its accesses came first.
  if (writer.site->is_load()) std::swap(writer, other);
  scope_.report(Topic::Race, verdict, writer.occasion, [&] {
    const std::string element = describe(*writer.occasion.element);
    const std::string one = scope_.describe_program(writer.occasion.position);
    const std::string another = scope_.describe_program(other.occasion.position);
    Wording wording{.related = scope_.place_of(other.occasion),
                    .role = kp::format("the access of {}", another)};
    if (verdict == Verdict::Advice) {
      wording.message = kp::format("{} and {} store the same value in {}", another, one, element);
      wording.help = "that is harmless while the values agree; a mask would save the second store";
    } else {
      wording.message = kp::format("{} {} {}, which {} {}, and nothing orders the two", one,
                                   verb_of(*writer.site), element, another, verb_of(*other.site));
      wording.help = advice_on_race(*writer.site, *other.site);
    }
    if (!scope_.facts().has(ir::OpKind::ProgramId)) {
      wording.notes.emplace_back(
          "the kernel never uses `tl.program_id`, so all programs do the same");
    }
    return wording;
  });
}

void RaceCheck::after(const AccessSite& site, const vm::OpEvent& event, Ordering::Part& part) {
  if (!(site.acquires || site.releases) || !scope_.traffic_at(site).acquires) return;
  const int64_t position = event.program().position;
  const size_t size = site.element_bytes;
  const std::byte* old_values = event.result(0);
  const Ordering::Part done = part;
  Ordering::Part found_last = Ordering::kNone;
  Ordering::Part published = Ordering::kNone;
  for (const vm::MemorySpan& span : event.spans()) {
    Shadow& shadow = scope_.shadows().of(span.address);
    shadow.resolve(size);
    for (int32_t i = 0; i < span.length; ++i) {
      const Address address = span.address + i * span.stride;
      Stamp& released = shadow[Plane::Released][shadow.index_of(address)];
      const Ordering::Part found = part_of(released);
      if (found != found_last) {
        found_last = found;
        published = Ordering::kNone;
        if (site.acquires && (part == Ordering::kNone || !ordering_.precedes(found, part))) {
          part = ordering_.add(position, part, found);
        }
      }
      // An atomic that changes nothing, such as a failed try at a lock, tells nobody anything.
      const std::byte* old_value = old_values + (span.first_lane + i * span.lane_stride) * size;
      if (!site.releases ||
          std::memcmp(old_value, shadow.memory() + allocation_offset(address), size) == 0) {
        continue;
      }
      if (published == Ordering::kNone) published = ordering_.join(done, found);
      released = stamp_of(published, 0);
      if (part == done) part = ordering_.add(position, done);
    }
  }
}

}  // namespace kp::checks
