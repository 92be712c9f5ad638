#include "checks/snapshot.h"

#include <cstring>

#include "support/addressed_allocations.h"

namespace kp::checks {

void Snapshot::save(const vm::MemoryPatch& patch) {
  const Allocation& memory = *Allocation::find(patch.address);
  Saved& saved = saved_.try_emplace(allocation_id(patch.address), memory.size()).first->second;
  saved.pages.touch(patch, [&](size_t first, size_t bytes) {
    std::memcpy(saved.contents.data() + first, memory.data() + first, bytes);
  });
}

void Snapshot::save(Address address) {
  const auto bytes = static_cast<int64_t>(Allocation::find(address)->size());
  if (bytes > 0) save({allocation_start(address), bytes});
}

void Snapshot::rewind() const {
  for (const auto& [id, saved] : saved_) {
    const Allocation* memory = Allocation::find(first_byte_of(id));
    if (memory == nullptr || memory->size() != saved.pages.bytes()) continue;
    saved.pages.for_each([&](size_t first, size_t bytes) {
      std::memcpy(memory->data() + first, saved.contents.data() + first, bytes);
    });
  }
}

}  // namespace kp::checks
