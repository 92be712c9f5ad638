#include "simd/libdevice.h"

#include <cfenv>
#include <cmath>
#include <set>
#include <string>

#include "simd/fixture.h"
#include "simd/scalar.h"
#include "support/format.h"

namespace kp::simd {
namespace {

const LibdeviceFunction& function_for(const std::string& symbol) {
  const LibdeviceFunction* function = find_libdevice_symbol("__nv_" + symbol);
  if (function == nullptr) throw std::invalid_argument(symbol);
  return *function;
}

double call(const std::string& symbol, std::vector<double> arguments) {
  const LibdeviceFunction& function = function_for(symbol);
  Bits bits[4];
  for (int i = 0; i < function.arity; ++i)
    bits[i] = scalar::from_double(function.parameters[i], arguments.at(i));
  return scalar::to_double(function.result, function.evaluate(bits));
}

TEST(Libdevice, SymbolsAreUniqueAndLoopsAgree) {
  std::set<std::string_view> symbols;
  for (const LibdeviceFunction& function : libdevice_functions()) {
    EXPECT_TRUE(symbols.insert(function.symbol).second) << function.symbol;
    if (function.loop == nullptr) continue;
    const Bits in[] = {scalar::from_double(function.parameters[0], 2.5),
                       scalar::from_double(function.parameters[0], 3), 0};
    Bits out = 0;
    function.loop()({&out, 0, 1, 1, {{&in[0]}, {&in[1]}, {&in[2]}}});
    EXPECT_LE(out - function.evaluate(in) + 2, 4) << function.symbol;
  }
  EXPECT_EQ(find_libdevice_symbol("__nv_nothing"), nullptr);
}

TEST(Libdevice, IntegerFunctions) {
  EXPECT_EQ(call("clzll", {1}), 63);
  EXPECT_EQ(call("popc", {-1}), 32);
  EXPECT_EQ(call("ffs", {40}), 4);
  EXPECT_EQ(call("brev", {6}), 0x60000000);
  EXPECT_EQ(call("byte_perm", {0x33221100, 0x77665544, 0x0725}), 0x00772255);
  EXPECT_EQ(call("mulhi", {-3, 0x7FFFFFFF}), -2);
  EXPECT_EQ(call("mul64hi", {-0x1p40, 0x1p40}), -0x1p16);
  EXPECT_EQ(call("mul24", {0x1FFFFFF, 5}), -5);
  EXPECT_EQ(call("sad", {-2, 5, 10}), 17);
  EXPECT_EQ(call("rhadd", {0x7FFFFFFF, 0x7FFFFFFE}), 0x7FFFFFFF);
  EXPECT_EQ(call("float2int_rd", {-0.5}), -1);
  EXPECT_EQ(call("float2uint_rn", {1e20}), -1);
  EXPECT_EQ(call("llroundf", {2.5}), 3);
  EXPECT_EQ(call("llrintf", {2.5}), 2);
}

TEST(Libdevice, SpecialFunctions) {
  const struct {
    const char* symbol;
    double x, expected;
  } kValues[] = {
      {"erfinv", 1e-09, 8.86226925452758e-10},     {"erfinv", 0.5, 0.4769362762044699},
      {"erfinv", -0.51, -0.4881220505159588},      {"erfinv", 0.999999, 3.458910737275499},
      {"erfcinv", 1e-300, 26.209469960516124},     {"erfcinv", 0.3, 0.7328690779592169},
      {"erfcinv", 1.9, -1.1630871536766738},       {"erfcx", -3.3, 107274.43593281436},
      {"erfcx", 9.9, 0.05670245693883227},         {"erfcx", 10, 0.05614099274382259},
      {"erfcx", 1000000.0, 5.641895835474742e-07}, {"normcdf", -2.5, 0.006209665325776135},
      {"normcdfinv", 0.975, 1.9599639845400538},   {"cyl_bessel_i0", 2, 2.2795853023360673},
      {"cyl_bessel_i0", 24.9, 5235629675.804422},  {"cyl_bessel_i0", 25, 5774560606.4663105},
      {"cyl_bessel_i1", -3, -3.9533702174026093},  {"cyl_bessel_i1", 700, 1.5285003902339006e+302},
      {"sinpi", 1000.9, 0.30901699437501534},      {"cospi", -0.49, 0.03141075907812832},
  };
  for (const auto& [symbol, x, expected] : kValues) {
    EXPECT_NEAR(call(symbol, {x}) / expected, 1, 1e-14) << symbol << " of " << x;
  }
  EXPECT_EQ(call("sinpi", {1e300}), 0);
  EXPECT_EQ(call("cospi", {2.5}), 0);
  EXPECT_EQ(call("erfinvf", {-1}), -INFINITY);
  EXPECT_EQ(call("erfcx", {INFINITY}), 0);
  EXPECT_TRUE(std::isnan(call("erfcinv", {2.5})));
  EXPECT_TRUE(std::isnan(call("cyl_bessel_i0", {NAN})));
}

/// Compares with the processor's own rounding modes.
template <typename Result, typename In>
void check_directed(const std::string& symbol, Result (*compute)(In, In, In)) {
  constexpr std::pair<const char*, int> kModes[] = {
      {"_rn", FE_TONEAREST}, {"_rz", FE_TOWARDZERO}, {"_rd", FE_DOWNWARD}, {"_ru", FE_UPWARD}};
  Sampler sampler;
  for (const auto& [suffix, mode] : kModes) {
    const LibdeviceFunction& function = function_for(symbol + suffix);
    const ScalarType type = function.parameters[0];
    for (int i = 0; i < 4000; ++i) {
      const Bits in[] = {sampler.next(type), sampler.next(type), sampler.next(type)};
      std::fesetround(mode);
      const volatile Result expected =
          compute(from_bits<In>(in[0]), from_bits<In>(in[1]), from_bits<In>(in[2]));
      std::fesetround(FE_TONEAREST);
      if (same_value(function.result, function.evaluate(in), to_bits<Result>(expected))) continue;
      FAIL() << format("{}({:#x}, {:#x}, {:#x})", function.symbol, in[0], in[1], in[2]);
    }
  }
}

template <typename T>
void check_directed_arithmetic(const std::string& size, const std::string& type, const char* fma) {
  check_directed<T, T>(size + "add", [](T a, T b, T) { return a + b; });
  check_directed<T, T>(size + "sub", [](T a, T b, T) { return a - b; });
  check_directed<T, T>(size + "mul", [](T a, T b, T) { return a * b; });
  check_directed<T, T>(size + "div", [](T a, T b, T) { return a / b; });
  check_directed<T, T>(size + "rcp", [](T a, T, T) { return 1 / a; });
  check_directed<T, T>(size + "sqrt", [](T a, T, T) { return std::sqrt(a); });
  check_directed<T, T>(fma, [](T a, T b, T c) { return std::fma(a, b, c); });
  check_directed<T, int64_t>("ll2" + type,
                             [](int64_t a, int64_t, int64_t) { return static_cast<T>(a); });
}

TEST(Libdevice, RoundingModesAreExact) {
  check_directed_arithmetic<float>("f", "float", "fmaf");
  check_directed_arithmetic<double>("d", "double", "fma");
  check_directed<float, double>("double2float",
                                [](double a, double, double) { return static_cast<float>(a); });
  EXPECT_EQ(call("ull2float_rz", {0x1p64}), 0x1p64 - 0x1p40);
}

}  // namespace
}  // namespace kp::simd
