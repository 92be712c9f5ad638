// Checks every code of every narrow format against a list of its values, which is built by
// counting up in steps and shares nothing with the conversions.

#include <cmath>
#include <limits>

#include "simd/fixture.h"
#include "simd/map.h"
#include "simd/scalar.h"
#include "support/format.h"

namespace kp::simd {
namespace {

using enum ScalarType;

constexpr double kInfinity = std::numeric_limits<double>::infinity();

struct Format {
  ScalarType type;
  int codes_per_binade;
  double smallest, largest;
  /// What the codes after `largest` stand for; any further ones are NaN.
  std::vector<double> beyond;
  bool one_zero = false;

  Bits sign() const { return Bits{1} << (bit_width(type) - 1); }

  /// The values of the codes from 0 up to `largest`, and one step more.
  std::vector<double> ladder() const {
    std::vector<double> values{0};
    for (double step = smallest; values.back() <= largest;) {
      const int code = static_cast<int>(values.size()) - 1;
      if (code % codes_per_binade == 0 && code > codes_per_binade) step *= 2;
      values.push_back(values.back() + step);
    }
    return values;
  }
};

const Format kFormats[] = {
    {F16, 1024, 0x1p-24, 65504, {kInfinity}}, {BF16, 128, 0x1p-133, 0x1.FEp127, {kInfinity}},
    {F8E5, 4, 0x1p-16, 57344, {kInfinity}},   {F8E4NV, 8, 0x1p-9, 448, {}},
    {F8E5B16, 4, 0x1p-17, 57344, {}, true},   {F8E4B8, 8, 0x1p-10, 240, {}, true},
    {F8E4B15, 8, 0x1p-17, 1.75, {1.875}},
};

struct Pair {
  Bits from, to;
};

void check_all(ScalarType from, ScalarType to, Rounding rounding, const std::vector<Pair>& pairs) {
  SCOPED_TRACE(
      format("{} to {}, rounding {}", name_of(from), name_of(to), static_cast<int>(rounding)));
  Elements in(from, pairs.size());
  Elements out(to, pairs.size());
  for (size_t i = 0; i < pairs.size(); ++i) {
    in.set(i, pairs[i].from);
    if (!same_value(to, scalar::convert(from, to, pairs[i].from, rounding), pairs[i].to)) {
      FAIL() << format("the scalar conversion of {:#x} is not {:#x}", pairs[i].from, pairs[i].to);
    }
  }
  for_each_target([&] {
    convert_loop(from, to, rounding)({out.at(), 0, 1, pairs.size(), {{in.at()}}});
    for (size_t i = 0; i < pairs.size(); ++i) {
      if (same_value(to, out.get(i), pairs[i].to)) continue;
      FAIL() << format("{:#x} gave {:#x}, not {:#x}", pairs[i].from, out.get(i), pairs[i].to);
    }
  });
}

TEST(NarrowFloats, EveryCodeDecodes) {
  for (const Format& format : kFormats) {
    std::vector<double> values = format.ladder();
    values.pop_back();
    values.insert(values.end(), format.beyond.begin(), format.beyond.end());
    values.resize(format.sign(), NAN);
    std::vector<Pair> pairs;
    for (Bits code = 0; code < format.sign(); ++code) {
      const auto value = static_cast<float>(values[code]);
      pairs.push_back({code, to_bits(value)});
      pairs.push_back({code | format.sign(), to_bits(code == 0 && format.one_zero ? NAN : -value)});
    }
    check_all(format.type, F32, Rounding::NearestEven, pairs);
  }
}

/// Tries each value, each midpoint, and the neighbours of both.
template <typename T>
void check_encoding(const Format& format, Rounding rounding) {
  const std::vector<double> ladder = format.ladder();
  const Bits largest = ladder.size() - 2;
  const bool nearest = rounding == Rounding::NearestEven;
  const Bits for_infinity = is_fp8(format.type) ? largest : largest + 1;
  std::vector<Pair> pairs;
  const auto expect = [&](T value, Bits code) {
    code = std::min(code, for_infinity);
    pairs.push_back({to_bits(value), code});
    pairs.push_back({to_bits(-value), code == 0 && format.one_zero ? 0 : code | format.sign()});
  };
  constexpr T kTop = std::numeric_limits<T>::infinity();
  for (Bits code = 0; code <= largest; ++code) {
    const auto middle = static_cast<T>((ladder[code] + ladder[code + 1]) / 2);
    const bool tie_goes_up = format.type == F8E4B15 || code % 2 == 1;
    expect(static_cast<T>(ladder[code]), code);
    expect(std::nextafter(static_cast<T>(ladder[code]), kTop), code);
    expect(std::nextafter(middle, T{0}), code);
    expect(middle, code + (nearest && tie_goes_up));
    expect(std::nextafter(middle, kTop), code + nearest);
    expect(std::nextafter(static_cast<T>(ladder[code + 1]), T{0}), code + nearest);
  }
  expect(std::numeric_limits<T>::max(), largest + nearest);
  expect(kTop, for_infinity);
  const Bits for_nan = format.type == F8E4B15 ? largest : format.sign() - (format.one_zero ? 0 : 1);
  pairs.push_back({to_bits<T>(NAN), for_nan});
  check_all(sizeof(T) == 4 ? F32 : F64, format.type, rounding, pairs);
}

TEST(NarrowFloats, EveryBoundaryEncodes) {
  for (const Format& format : kFormats) {
    for (const Rounding rounding : {Rounding::NearestEven, Rounding::TowardZero}) {
      check_encoding<float>(format, rounding);
      check_encoding<double>(format, rounding);
    }
  }
}

}  // namespace
}  // namespace kp::simd
