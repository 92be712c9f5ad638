#include "tensor/generator.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace kp::tensor {
namespace {

constexpr size_t kShift = 397;

uint32_t mix(uint32_t word, uint32_t next, uint32_t far) {
  const uint32_t joined = (word & 0x80000000U) | (next & 0x7FFFFFFFU);
  return far ^ (joined >> 1) ^ (-(next & 1) & 0x9908B0DFU);
}

uint32_t temper(uint32_t word) {
  word ^= word >> 11;
  word ^= (word << 7) & 0x9D2C5680U;
  word ^= (word << 15) & 0xEFC60000U;
  return word ^ (word >> 18);
}

}  // namespace

Generator::Generator(uint64_t seed) : seed_(seed) {
  state_[0] = static_cast<uint32_t>(seed);
  for (uint32_t i = 1; i < kWords; ++i) {
    state_[i] = 1812433253U * (state_[i - 1] ^ (state_[i - 1] >> 30)) + i;
  }
}

void Generator::twist() {
  uint32_t* words = state_.data();
  for (size_t i = 0; i < kWords - kShift; ++i) {
    words[i] = mix(words[i], words[i + 1], words[i + kShift]);
  }
  for (size_t i = kWords - kShift; i < kWords - 1; ++i) {
    words[i] = mix(words[i], words[i + 1], words[i + kShift - kWords]);
  }
  words[kWords - 1] = mix(words[kWords - 1], words[0], words[kShift - 1]);
  used_ = 0;
}

void Generator::fill(uint32_t* out, size_t count) {
  while (count > 0) {
    if (used_ >= kWords) twist();
    const size_t taken = std::min<size_t>(count, kWords - used_);
    const uint32_t* words = state_.data() + used_;
    for (size_t i = 0; i < taken; ++i) out[i] = temper(words[i]);
    used_ += taken;
    out += taken;
    count -= taken;
  }
}

uint32_t Generator::next32() {
  if (used_ >= kWords) twist();
  return temper(state_[used_++]);
}

uint64_t Generator::next64() {
  const uint64_t high = next32();
  return high << 32 | next32();
}

double Generator::next_double() {
  return static_cast<double>(static_cast<int64_t>(next64() & ((uint64_t{1} << 53) - 1))) * 0x1p-53;
}

double Generator::next_normal() {
  has_spare_normal_ = has_spare_normal_ == 0;
  if (has_spare_normal_ == 0) return spare_normal_;
  const double angle = 2 * std::numbers::pi * next_double();
  const double radius = std::sqrt(-2 * std::log1p(-next_double()));
  spare_normal_ = radius * std::sin(angle);
  return radius * std::cos(angle);
}

}  // namespace kp::tensor
