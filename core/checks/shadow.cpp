#include "checks/shadow.h"

#include <algorithm>
#include <bit>
#include <limits>

#include "support/addressed_allocations.h"

namespace kp::checks {

std::span<Stamp> Shadow::operator[](Plane plane) {
  std::unique_ptr<Allocation>& memory = planes_[static_cast<int>(plane)];
  const size_t count = stamps_in(bytes_);
  if (!memory) {
    memory = std::make_unique<Allocation>(uint64_t{count} * sizeof(Stamp), Allocation::Fill::Zero);
  }
  return {reinterpret_cast<Stamp*>(memory->data()), count};
}

void Shadow::refine(size_t element_bytes) {
  const int finer = shift_ - std::countr_zero(element_bytes);
  const size_t coarse_count = stamps_in(bytes_);
  shift_ -= finer;
  for (const Plane plane : {Plane::Writer, Plane::Reader, Plane::Released}) {
    const std::unique_ptr<Allocation> old = std::move(planes_[static_cast<int>(plane)]);
    if (!old) continue;
    const auto* coarse = reinterpret_cast<const Stamp*>(old->data());
    const std::span<Stamp> fine = (*this)[plane];
    for (size_t i = 0; i < coarse_count << finer; ++i) fine[i] = coarse[i >> finer];
  }
}

Shadow& ShadowMemory::of(Address address) {
  const uint32_t id = allocation_id(address);
  if (const auto found = shadows_.find(id); found != shadows_.end()) return found->second;
  return shadows_.emplace(id, *Allocation::find(address)).first->second;
}

Stamp ShadowMemory::begin_launch() {
  std::erase_if(shadows_, [](const auto& entry) {
    return !entry.second.belongs_to(Allocation::find(first_byte_of(entry.first)));
  });
  if (next_stamp_ < std::numeric_limits<Stamp>::max() / 2) return next_stamp_;
  shadows_.clear();
  return next_stamp_ = 1;
}

}  // namespace kp::checks
