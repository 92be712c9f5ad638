#include "checks/unwritten.h"

#include "support/addressed_allocations.h"

namespace kp::checks {

void UnwrittenMemory::add(Address address, std::weak_ptr<const void> owner) {
  tensors_[allocation_id(address)] = {std::move(owner)};
  if (tensors_.size() <= forget_at_) return;
  std::erase_if(tensors_, [](const auto& entry) { return entry.second.owner.expired(); });
  forget_at_ = 2 * tensors_.size() + 8;
}

UnwrittenMemory::Tensor* UnwrittenMemory::tensor_at(Address address) {
  const auto found = tensors_.find(allocation_id(address));
  return found == tensors_.end() || found->second.owner.expired() ? nullptr : &found->second;
}

ByteSet* UnwrittenMemory::written_of(Address address) {
  Tensor* tensor = tensor_at(address);
  if (tensor == nullptr) return nullptr;
  if (!tensor->written) {
    tensor->written = std::make_unique<ByteSet>(Allocation::find(address)->size());
  }
  return tensor->written.get();
}

void UnwrittenMemory::note_written(const vm::MemoryPatch& patch) {
  if (patch.bytes == static_cast<int64_t>(Allocation::find(patch.address)->size()) &&
      !saved_.contains(allocation_id(patch.address))) {
    tensors_.erase(allocation_id(patch.address));
  } else if (ByteSet* written = written_of(patch.address)) {
    written->add(patch);
  }
}

bool UnwrittenMemory::has_gaps(Address address) {
  Tensor* tensor = tensor_at(address);
  if (tensor == nullptr) return false;
  const size_t size = Allocation::find(address)->size();
  for (size_t& at = tensor->whole_until; at < size; at += TouchedPages::kPageBytes) {
    const auto bytes = static_cast<int64_t>(std::min(TouchedPages::kPageBytes, size - at));
    if (!tensor->written || !tensor->written->covers({allocation_start(address) + at, bytes})) {
      return true;
    }
  }
  tensors_.erase(allocation_id(address));
  return false;
}

bool UnwrittenMemory::may_have_gaps(const vm::MemoryPatch& patch) {
  ByteSet* written = written_of(patch.address);
  return written != nullptr && !written->covers(patch);
}

bool UnwrittenMemory::is_unwritten(Address element, size_t bytes) {
  ByteSet* written = written_of(element);
  if (written == nullptr || written->meets({element, static_cast<int64_t>(bytes)})) return false;
  // Contents show a write that was not seen, such as one through NumPy.
  const std::span contents(Allocation::find(element)->data() + allocation_offset(element), bytes);
  return std::ranges::count(contents, std::byte{0}) == std::ssize(contents);
}

std::optional<Address> UnwrittenMemory::find(const vm::MemoryPatch& patch, size_t element_bytes) {
  if (!may_have_gaps(patch)) return std::nullopt;
  for (int64_t row = 0; row < patch.rows; ++row) {
    const Address first = patch.address + row * patch.stride;
    for (Address element = first; element < first + patch.bytes; element += element_bytes) {
      if (is_unwritten(element, element_bytes)) return element;
    }
  }
  return std::nullopt;
}

void UnwrittenMemory::note_launched(Address address) {
  if (Tensor* tensor = tensor_at(address)) tensor->was_launched = true;
}

bool UnwrittenMemory::was_launched(Address address) {
  const Tensor* tensor = tensor_at(address);
  return tensor != nullptr && tensor->was_launched;
}

void UnwrittenMemory::save(Address address) {
  if (const ByteSet* written = written_of(address)) {
    saved_[allocation_id(address)] = std::make_unique<ByteSet>(*written);
  }
}

void UnwrittenMemory::rewind() {
  for (auto& [id, written] : saved_) tensors_.at(id).written = std::move(written);
  forget_saved();
}

}  // namespace kp::checks
