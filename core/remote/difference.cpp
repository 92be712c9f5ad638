#include "remote/difference.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "simd/element.h"
#include "simd/scalar.h"
#include "support/interrupt.h"

namespace kp::remote {
namespace {

constexpr size_t kElementsBetweenPolls = 1 << 16;

/// Two NaNs agree; a NaN and a number are as far apart as can be.
double distance(ScalarType type, Bits a, Bits b) {
  if (is_integer(type)) {
    const int64_t x = integer_value(a, type);
    const int64_t y = integer_value(b, type);
    const Bits gap = static_cast<Bits>(x) - static_cast<Bits>(y);
    return static_cast<double>((is_signed_integer(type) ? x < y : a < b) ? -gap : gap);
  }
  const double x = simd::scalar::to_double(type, a);
  const double y = simd::scalar::to_double(type, b);
  if (std::isnan(x) || std::isnan(y)) return std::isnan(x) == std::isnan(y) ? 0 : INFINITY;
  return x == y ? 0 : std::abs(x - y);
}

}  // namespace

Difference no_difference(const ir::Kernel& kernel, const BufferUse& use) {
  Difference none{.kernel = kernel.name, .tensor = "(reached by address)", .type = ScalarType::U8};
  if (use.parameter) {
    const ir::ValueInfo& value = kernel.values[index_of(kernel.body.arguments[*use.parameter])];
    none.tensor = value.name;
    none.type = value.type.element.pointee().storage();
  }
  return none;
}

void measure(std::span<const std::byte> gpu, std::span<const std::byte> reference,
             Difference& difference) {
  const ScalarType type = difference.type;
  const size_t size = byte_size(type);
  const size_t count = gpu.size() / size;
  difference.launches += 1;
  difference.elements += count;
  if (gpu.empty() || std::memcmp(gpu.data(), reference.data(), gpu.size()) == 0) return;
  for (size_t i = 0; i < count; ++i) {
    if (i % kElementsBetweenPolls == 0) throw_if_interrupted();
    const Bits actual = simd::load_element(&gpu[i * size], size);
    const Bits expected = simd::load_element(&reference[i * size], size);
    if (is_float(type)) {
      const double magnitude = std::abs(simd::scalar::to_double(type, expected));
      if (std::isfinite(magnitude)) difference.scale = std::max(difference.scale, magnitude);
    }
    const double gap = actual == expected ? 0 : distance(type, actual, expected);
    if (gap > 0) difference.differing += 1;
    if (gap > difference.largest.distance) {
      difference.largest = {.distance = gap,
                            .index = i,
                            .on_gpu = simd::scalar::to_double(type, actual),
                            .reference = simd::scalar::to_double(type, expected)};
    }
  }
}

}  // namespace kp::remote
