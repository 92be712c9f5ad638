#pragma once

#include <gtest/gtest.h>

#include <cstddef>
#include <random>
#include <vector>

#include "simd/element.h"
#include "support/function_ref.h"
#include "support/scalar_type.h"

namespace kp::simd {

/// Runs `test` once for each instruction set that this machine has and the layer is built for.
void for_each_target(FunctionRef<void()> test);

std::vector<ScalarType> all_types();

/// Draws elements: a mix of edge cases, small numbers and random bits.
class Sampler {
 public:
  Bits next(ScalarType type);
  Bits below(Bits limit) { return random_() % limit; }

 private:
  std::mt19937_64 random_{1};
};

/// Elements at an odd address, so that nothing can count on alignment.
class Elements {
 public:
  Elements(ScalarType type, size_t count)
      : size_(byte_size(type)), bytes_(1 + count * size_, kUntouched) {}

  void* at(size_t index = 0) { return bytes_.data() + 1 + index * size_; }
  Bits get(size_t index) { return load_element(at(index), size_); }
  void set(size_t index, Bits bits) { store_element(at(index), bits, size_); }
  bool untouched(size_t index) {
    return get(index) == (kUntouched * (~Bits{0} / 0xFF)) >> (64 - 8 * size_);
  }

 private:
  static constexpr uint8_t kUntouched = 0xA5;

  size_t size_;
  std::vector<uint8_t> bytes_;
};

/// Equal bits, or both NaN.
bool same_value(ScalarType type, Bits a, Bits b);

}  // namespace kp::simd
