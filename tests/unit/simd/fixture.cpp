#include "simd/fixture.h"

#include <hwy/targets.h>

#include <cmath>
#include <limits>

#include "simd/scalar.h"

namespace kp::simd {

void for_each_target(FunctionRef<void()> test) {
  const int64_t available = hwy::SupportedTargets() & HWY_TARGETS;
  for (int64_t rest = available; rest != 0; rest &= rest - 1) {
    const int64_t target = rest & -rest;
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    test();
  }
  hwy::SetSupportedTargetsForTest(0);
}

std::vector<ScalarType> all_types() {
  std::vector<ScalarType> types;
  for (int i = 0; i < kScalarTypeCount; ++i) types.push_back(static_cast<ScalarType>(i));
  return types;
}

Bits Sampler::next(ScalarType type) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  constexpr double kEdges[] = {0,       0.5,     1,        1.5,      2.5,       127.5,
                               128,     255.5,   448,      32768,    65504,     65520,
                               0x1p23,  0x1p31,  0x1p32,   0x1p52,   0x1p63,    0x1p64,
                               0x1p-14, 0x1p-25, 0x1p-126, 0x1p-149, kInfinity, NAN};
  const bool negative = below(2) == 1;
  const Bits nudge = below(3) - 1;
  switch (below(4)) {
    case 0: {
      const double edge = kEdges[below(std::size(kEdges))];
      return wrap_bits(scalar::from_double(type, negative ? -edge : edge) + nudge, type);
    }
    case 1: return scalar::from_double(type, (static_cast<double>(below(400)) - 130) / 4);
    // Few bits set make ties, and near misses of them.
    case 2: return wrap_bits((random_() << below(bit_width(type))) + nudge, type);
    default: return wrap_bits(random_(), type);
  }
}

bool same_value(ScalarType type, Bits a, Bits b) {
  return a == b ||
         (std::isnan(scalar::to_double(type, a)) && std::isnan(scalar::to_double(type, b)));
}

}  // namespace kp::simd
