// The bit patterns of floats of 2, 4 and 8 bytes, for `struct`.

#include <bit>
#include <cmath>

#include "python/numbers.h"
#include "python/stdlib/modules.h"

namespace kp::py {
namespace {

constexpr uint64_t kHalfSign = 0x8000;
constexpr uint64_t kHalfInfinity = 0x7C00;
constexpr uint64_t kHalfNan = 0x7E00;
constexpr int kHalfFractionBits = 10;
constexpr int kHalfLeastExponent = -14;

uint64_t half_magnitude_bits(double size) {
  if (!std::isfinite(size)) return std::isnan(size) ? kHalfNan : kHalfInfinity;
  const int exponent =
      size == 0 ? kHalfLeastExponent : std::max(std::ilogb(size), kHalfLeastExponent);
  const auto significand =
      static_cast<uint64_t>(std::nearbyint(std::ldexp(size, kHalfFractionBits - exponent)));
  return std::min((uint64_t(exponent - kHalfLeastExponent) << kHalfFractionBits) + significand,
                  kHalfInfinity);
}

double half_magnitude(uint64_t bits) {
  if (bits >= kHalfInfinity) return bits == kHalfInfinity ? HUGE_VAL : std::nan("");
  const uint64_t steps = std::max<uint64_t>(bits >> kHalfFractionBits, 1) - 1;
  return std::ldexp(static_cast<double>(bits - (steps << kHalfFractionBits)),
                    static_cast<int>(steps) + kHalfLeastExponent - kHalfFractionBits);
}

uint64_t float_to_bits(double number, int64_t size) {
  if (size == 8) return std::bit_cast<uint64_t>(number);
  if (size == 4) return std::bit_cast<uint32_t>(static_cast<float>(number));
  return (std::signbit(number) ? kHalfSign : 0) | half_magnitude_bits(std::abs(number));
}

double float_from_bits(Arg integer, int64_t size) {
  const uint64_t bits = low_bits(to_index(integer));
  if (size == 8) return std::bit_cast<double>(bits);
  if (size == 4) return std::bit_cast<float>(static_cast<uint32_t>(bits));
  return std::copysign(half_magnitude(bits % kHalfSign), bits & kHalfSign ? -1.0 : 1.0);
}

}  // namespace

void define_float_bits(Namespace& module) {
  module.def("to_bits(number, size)", float_to_bits);
  module.def("from_bits(bits, size)", float_from_bits);
}

}  // namespace kp::py
