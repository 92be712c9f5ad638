#include "vm/memory.h"

#include <atomic>

#include "simd/scalar.h"

namespace kp::vm {
namespace {

/// Calls `action` with an `std::atomic_ref` of the element's size.
template <typename Action>
Bits with_atomic(std::byte* element, size_t size, const Action& action) {
  switch (size) {
    case 1: return action(std::atomic_ref(*reinterpret_cast<uint8_t*>(element)));
    case 2: return action(std::atomic_ref(*reinterpret_cast<uint16_t*>(element)));
    case 4: return action(std::atomic_ref(*reinterpret_cast<uint32_t*>(element)));
    default: return action(std::atomic_ref(*reinterpret_cast<uint64_t*>(element)));
  }
}

Bits updated(ir::AtomicAttr::Update update, ScalarType type, Bits old, Bits value) {
  using Update = ir::AtomicAttr::Update;
  switch (update) {
    case Update::Exchange: return value;
    case Update::Add: return simd::scalar::binary(BinaryOp::Add, type, old, value);
    case Update::Min: return simd::scalar::binary(BinaryOp::Min, type, old, value);
    case Update::Max: return simd::scalar::binary(BinaryOp::Max, type, old, value);
    case Update::And: return old & value;
    case Update::Or: return old | value;
    case Update::Xor: return old ^ value;
  }
  return value;
}

}  // namespace

Bits atomic_update(std::byte* element, ir::AtomicAttr::Update update, ScalarType type, Bits value) {
  return with_atomic(element, byte_size(type), [&]<typename Word>(std::atomic_ref<Word> word) {
    Word old = word.load(std::memory_order_relaxed);
    while (!word.compare_exchange_weak(old, static_cast<Word>(updated(update, type, old, value)))) {
    }
    return Bits{old};
  });
}

Bits atomic_compare_swap(std::byte* element, size_t size, Bits expected, Bits value) {
  return with_atomic(element, size, [&]<typename Word>(std::atomic_ref<Word> word) {
    auto old = static_cast<Word>(expected);
    word.compare_exchange_strong(old, static_cast<Word>(value));
    return Bits{old};
  });
}

}  // namespace kp::vm
