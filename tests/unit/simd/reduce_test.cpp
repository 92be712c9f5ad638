#include "simd/reduce.h"

#include <cmath>

#include "simd/fixture.h"
#include "simd/scalar.h"
#include "simd/widening.h"
#include "support/format.h"

namespace kp::simd {
namespace {

using enum BinaryOp;

struct Extent {
  size_t outer, length, inner;
};

constexpr Extent kExtents[] = {{1, 1, 1},   {19, 2, 1}, {17, 64, 1}, {3, 45, 1}, {1, 4500, 1},
                               {0, 4, 1},   {2, 5, 3},  {2, 70, 17}, {1, 1, 40}, {1, 16, 300},
                               {1, 150, 2}, {2, 3, 0},  {300, 2, 2}, {20, 3, 0}, {17, 16, 3}};

/// Floats are drawn so that every order of evaluation gives the same result.
Bits draw(Sampler& sampler, BinaryOp op, ScalarType type, size_t length) {
  if (is_integer(type)) return sampler.next(type);
  if (op == Add) return scalar::from_double(type, static_cast<double>(sampler.below(3)) - 1);
  if (op == Mul) return scalar::from_double(type, sampler.below(2) == 0 ? 1 : -1);
  if (sampler.below(length) == 0) return scalar::from_double(type, NAN);
  return scalar::from_double(type, (static_cast<double>(sampler.below(2001)) - 1000) / 600);
}

void check(BinaryOp op, ScalarType type, Extent extent) {
  const auto [outer, length, inner] = extent;
  SCOPED_TRACE(format("operation {} on {}[{}, {}, {}]", static_cast<int>(op), name_of(type), outer,
                      length, inner));
  const size_t count = outer * length * inner;
  const ScalarType wide = is_float(type) ? widened(type) : type;
  Sampler sampler;
  Elements in(type, count);
  std::vector<Bits> running(count);
  for (size_t i = 0; i < count; ++i) {
    in.set(i, draw(sampler, op, type, length));
    running[i] = scalar::convert(type, wide, in.get(i));
    if (i / inner % length != 0)
      running[i] = scalar::binary(op, wide, running[i - inner], running[i]);
  }
  const auto agrees = [&](Bits result, size_t i) {
    const Bits expected = scalar::convert(wide, type, running[i]);
    return same_value(type, result, expected) ||
           scalar::compare(CompareOp::Eq, type, result, expected);
  };
  for_each_target([&] {
    Elements totals(type, outer * inner + 1);
    reduce_loop(op, type)(totals.at(), in.at(), outer, length, inner);
    for (size_t i = 0; i < outer * inner; ++i) {
      if (!agrees(totals.get(i), (i / inner * length + length - 1) * inner + i % inner))
        FAIL() << "total " << i;
    }
    EXPECT_TRUE(totals.untouched(outer * inner));
    Elements prefixes(type, count + 1);
    scan_loop(op, type)(prefixes.at(), in.at(), outer, length, inner);
    for (size_t i = 0; i < count; ++i) {
      if (!agrees(prefixes.get(i), i)) FAIL() << "prefix " << i;
    }
    EXPECT_TRUE(prefixes.untouched(count));
  });
}

TEST(Reduce, ReductionsAndScansMatchTheDefinition) {
  for (const ScalarType type : all_types()) {
    for (const BinaryOp op : {Add, Mul, Min, Max, MinPropagateNan, MaxPropagateNan, And, Or, Xor}) {
      if (is_float(type) && op >= And) continue;
      for (const Extent& extent : kExtents) ASSERT_NO_FATAL_FAILURE(check(op, type, extent));
    }
  }
}

TEST(Reduce, OtherOperationsHaveNoLoop) {
  EXPECT_EQ(reduce_loop(Sub, ScalarType::I8), nullptr);
  EXPECT_EQ(scan_loop(Xor, ScalarType::F16), nullptr);
}

TEST(Reduce, MaximumTellsMinusInfinityFromNan) {
  const float in[] = {NAN, NAN, NAN, -INFINITY};
  for_each_target([&] {
    float out[2];
    reduce_loop(Max, ScalarType::F32)(out, in, 2, 2, 1);
    EXPECT_TRUE(std::isnan(out[0]));
    EXPECT_EQ(out[1], -INFINITY);
  });
}

TEST(Reduce, LongSumsStayAccurate) {
  const std::vector<float> in(6'000'000, 0.1F);
  for_each_target([&] {
    for (const size_t inner : {1, 2, 24}) {
      float out[24];
      const size_t length = in.size() / inner;
      reduce_loop(Add, ScalarType::F32)(out, in.data(), 1, length, inner);
      EXPECT_NEAR(out[0] / (static_cast<double>(length) * 0.1F), 1, 1e-6) << inner;
    }
  });
}

}  // namespace
}  // namespace kp::simd
