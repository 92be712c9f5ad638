#pragma once

#include <bit>
#include <cstddef>
#include <cstring>

#include "support/scalar_type.h"

/// Moves single elements between memory, `Bits` and C++ types.
namespace kp::simd {

static_assert(std::endian::native == std::endian::little);

template <typename T>
T load_unaligned(const void* from) {
  T value;
  std::memcpy(&value, from, sizeof(T));
  return value;
}

template <typename T>
void store_unaligned(void* to, T value) {
  std::memcpy(to, &value, sizeof(T));
}

template <typename T>
T from_bits(Bits bits) {
  return load_unaligned<T>(&bits);
}

template <typename T>
Bits to_bits(T value) {
  Bits bits = 0;
  store_unaligned(&bits, value);
  return bits;
}

/// Calls `action` with a zero of the unsigned type that has `size` bytes.
template <typename Action>
decltype(auto) with_word(size_t size, const Action& action) {
  switch (size) {
    case 1: return action(uint8_t{});
    case 2: return action(uint16_t{});
    case 4: return action(uint32_t{});
    default: return action(uint64_t{});
  }
}

inline Bits load_element(const void* from, size_t bytes) {
  return with_word(bytes,
                   [from]<typename Word>(Word) -> Bits { return load_unaligned<Word>(from); });
}

inline void store_element(void* to, Bits bits, size_t bytes) {
  with_word(bytes, [&]<typename Word>(Word) { store_unaligned<Word>(to, bits); });
}

/// `pointer`, moved by a number of bytes.
inline const void* offset_by(const void* pointer, ptrdiff_t bytes) {
  return static_cast<const std::byte*>(pointer) + bytes;
}

inline void* offset_by(void* pointer, ptrdiff_t bytes) {
  return static_cast<std::byte*>(pointer) + bytes;
}

}  // namespace kp::simd
