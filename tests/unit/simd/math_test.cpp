#include <algorithm>
#include <cmath>
#include <limits>

#include "simd/fixture.h"
#include "simd/map.h"
#include "simd/scalar.h"

namespace kp::simd {
namespace {

/// The bounds that docs/numerics.md states, in units in the last place.
constexpr struct {
  UnaryOp op;
  const char* name;
  double bound;
} kFunctions[] = {
    {UnaryOp::Exp, "exp", 1.5},         {UnaryOp::Exp2, "exp2", 1.5},
    {UnaryOp::Log, "log", 1.5},         {UnaryOp::Log2, "log2", 1.5},
    {UnaryOp::Sin, "sin", 0.7},         {UnaryOp::Cos, "cos", 0.7},
    {UnaryOp::Tanh, "tanh", 1.5},       {UnaryOp::Erf, "erf", 1.5},
    {UnaryOp::Sigmoid, "sigmoid", 2.5}, {UnaryOp::Rsqrt, "rsqrt", 1.5},
};

double error_in_ulps(UnaryOp op, float x, float result) {
  const auto exact = from_bits<double>(scalar::unary(op, ScalarType::F64, to_bits<double>(x)));
  const auto rounded = static_cast<float>(exact);
  if (!std::isfinite(rounded) || exact == 0) {
    return same_value(ScalarType::F32, to_bits(result), to_bits(rounded)) ? 0 : INFINITY;
  }
  if (std::isnan(result)) return INFINITY;
  return std::ldexp(std::abs(result - exact), 23 - std::max(std::ilogb(exact), -126));
}

void check_bounds(const std::vector<float>& in) {
  std::vector<float> out(in.size());
  for_each_target([&] {
    for (const auto& [op, name, bound] : kFunctions) {
      unary_loop(op, ScalarType::F32)({out.data(), 0, 1, in.size(), {{in.data()}}});
      for (size_t i = 0; i < in.size(); ++i) {
        const double error = error_in_ulps(op, in[i], out[i]);
        if (error <= bound) continue;
        ADD_FAILURE() << name << "(" << in[i] << ") = " << out[i] << " is off by " << error;
        break;
      }
    }
  });
}

TEST(Math, BoundsHoldOverAllMagnitudes) {
  std::vector<float> in;
  for (Bits bits = 0; bits <= 0xFFFFFFFF; bits += 40009) in.push_back(from_bits<float>(bits));
  check_bounds(in);
}

TEST(Math, BoundsHoldWhereResultsChangeMost) {
  std::vector<float> in;
  for (int i = -16000; i <= 16000; ++i) {
    in.push_back(static_cast<float>(i) / 100);
    in.push_back(static_cast<float>(i) / 4001);
    in.push_back(static_cast<float>(i * 333 * M_PI_2));
  }
  check_bounds(in);
}

TEST(Math, SpecialValuesDoNotDisturbTheirNeighbours) {
  using Limits = std::numeric_limits<float>;
  std::vector<float> in;
  for (const float x :
       {0.0F, 1.0F, Limits::denorm_min(), Limits::min(), Limits::max(), Limits::infinity(),
        Limits::quiet_NaN(), 88.72283F, 88.72284F, 103.97F, 128.0F, 149.5F, 1e30F}) {
    in.insert(in.end(), {x, 0.75F, -x});
  }
  check_bounds(in);
}

TEST(Math, PowersOfTwoAreExact) {
  std::vector<float> exponents;
  for (int n = -149; n <= 127; ++n) exponents.push_back(static_cast<float>(n));
  for_each_target([&] {
    std::vector<float> out(exponents.size());
    unary_loop(UnaryOp::Exp2,
               ScalarType::F32)({out.data(), 0, 1, out.size(), {{exponents.data()}}});
    for (size_t i = 0; i < out.size(); ++i) ASSERT_EQ(out[i], std::exp2(exponents[i]));
    unary_loop(UnaryOp::Log2, ScalarType::F32)({out.data(), 0, 1, out.size(), {{out.data()}}});
    EXPECT_EQ(out, exponents);
  });
}

}  // namespace
}  // namespace kp::simd
