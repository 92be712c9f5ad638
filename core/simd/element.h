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

inline Bits load_element(const void* from, size_t bytes) {
  switch (bytes) {
    case 1: return load_unaligned<uint8_t>(from);
    case 2: return load_unaligned<uint16_t>(from);
    case 4: return load_unaligned<uint32_t>(from);
    default: return load_unaligned<uint64_t>(from);
  }
}

inline void store_element(void* to, Bits bits, size_t bytes) {
  switch (bytes) {
    case 1: return store_unaligned<uint8_t>(to, bits);
    case 2: return store_unaligned<uint16_t>(to, bits);
    case 4: return store_unaligned<uint32_t>(to, bits);
    default: return store_unaligned<uint64_t>(to, bits);
  }
}

/// `pointer`, moved by a number of bytes.
inline const void* offset_by(const void* pointer, ptrdiff_t bytes) {
  return static_cast<const std::byte*>(pointer) + bytes;
}

inline void* offset_by(void* pointer, ptrdiff_t bytes) {
  return static_cast<std::byte*>(pointer) + bytes;
}

}  // namespace kp::simd
