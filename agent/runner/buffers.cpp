#include "runner/buffers.h"

namespace kp::agent {

void Buffers::allocate(Address address, uint64_t size) {
  free(address);
  DeviceMemory memory(gpu_, size);
  memory.clear(size);
  by_id_.emplace(allocation_id(address), Buffer{address, std::move(memory)});
}

void Buffers::free(Address address) { by_id_.erase(allocation_id(address)); }

void Buffers::write(Address address, uint64_t offset, std::string_view bytes) {
  holding(address, offset, bytes.size()).write(offset, std::as_bytes(std::span(bytes)));
}

std::string Buffers::read(Address address, uint64_t offset, uint64_t size) {
  return holding(address, offset, size).read(offset, size);
}

DeviceMemory& Buffers::holding(Address address, uint64_t offset, uint64_t size) {
  DeviceMemory* memory = find(address);
  if (memory == nullptr) throw error("RuntimeError", "the agent has no buffer at {:#x}", address);
  if (offset > memory->size() || size > memory->size() - offset) {
    throw error("RuntimeError", "{} bytes at offset {} lie outside a buffer of {}", size, offset,
                memory->size());
  }
  return *memory;
}

DeviceMemory* Buffers::find(Address pointer) {
  const auto found = by_id_.find(allocation_id(pointer));
  return found == by_id_.end() ? nullptr : &found->second.memory;
}

uint64_t Buffers::device_address(Address pointer) const {
  const auto found = by_id_.find(allocation_id(pointer));
  if (found == by_id_.end()) return 0;
  return found->second.memory.address() + (pointer - found->second.address);
}

std::vector<DeviceMemory*> Buffers::all() {
  std::vector<DeviceMemory*> memories;
  for (auto& [id, buffer] : by_id_) memories.push_back(&buffer.memory);
  return memories;
}

std::vector<AddressMapping> Buffers::mappings() const {
  std::vector<AddressMapping> table;
  for (const auto& [id, buffer] : by_id_) {
    table.push_back({buffer.address, buffer.memory.address(), buffer.memory.size()});
  }
  return table;
}

}  // namespace kp::agent
