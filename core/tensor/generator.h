#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace kp::tensor {

/// The 32-bit Mersenne Twister behind PyTorch's CPU generator. Unlike `std::mt19937`, it hands out
/// words in bulk, at vector speed. It is plain data, so its bytes serve as a saved state.
class Generator {
 public:
  explicit Generator(uint64_t seed = 0);

  uint64_t seed() const { return seed_; }
  void fill(uint32_t* out, size_t count);
  uint32_t next32();
  uint64_t next64();
  /// In [0, 1), with 53 random bits.
  double next_double();
  /// A standard normal number. They are made in pairs, and the second waits for the next call.
  double next_normal();

 private:
  static constexpr size_t kWords = 624;

  void twist();

  uint64_t seed_;
  uint64_t used_ = kWords;
  uint64_t has_spare_normal_ = 0;
  double spare_normal_ = 0;
  std::array<uint32_t, kWords> state_;
};

}  // namespace kp::tensor
