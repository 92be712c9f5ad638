#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

/// Float formats and rounding. This shares nothing with the product's, so that it can judge them.
namespace kp::emulator {

/// A value of any type, in the low bits.
using Bits = uint64_t;

constexpr Bits low_bits(unsigned count) { return count >= 64 ? ~Bits{0} : (Bits{1} << count) - 1; }

enum class Rounding : uint8_t { Nearest, Zero, Down, Up, NearestAway };

struct FloatFormat {
  enum class Specials : uint8_t { Ieee, OnlyNan, None };

  int exponent_bits;
  int mantissa_bits;
  Specials specials = Specials::Ieee;

  constexpr Bits sign_bit() const { return Bits{1} << (exponent_bits + mantissa_bits); }
  constexpr int min_exponent() const { return 2 - (1 << (exponent_bits - 1)); }
  constexpr Bits infinity() const { return low_bits(exponent_bits) << mantissa_bits; }
  /// The canonical one. In a format without NaNs this is the largest number.
  constexpr Bits nan() const { return sign_bit() - 1; }

  constexpr Bits largest() const {
    if (specials == Specials::Ieee) return infinity() - 1;
    return specials == Specials::OnlyNan ? nan() - 1 : nan();
  }

  /// A subnormal becomes a zero of its sign.
  constexpr Bits flushed(Bits code) const {
    return (code & infinity()) == 0 ? code & sign_bit() : code;
  }
};

inline constexpr FloatFormat kHalf{5, 10};
inline constexpr FloatFormat kBrainFloat{8, 7};
inline constexpr FloatFormat kTensorFloat{8, 10};
inline constexpr FloatFormat kSingle{8, 23};
inline constexpr FloatFormat kDouble{11, 52};

/// A tf32 value lies in the top of 32 bits.
inline constexpr int kTensorFloatPadding = kSingle.mantissa_bits - kTensorFloat.mantissa_bits;

/// Ignores the bits above the format's sign.
double decode(const FloatFormat& format, Bits code);

/// If it `saturates`, all that is beyond the largest number gives that number, infinity too.
Bits encode(const FloatFormat& format, double value, Rounding rounding = Rounding::Nearest,
            bool saturates = false);
Bits encode_integer(const FloatFormat& format, bool negative, uint64_t magnitude,
                    Rounding rounding);

inline float from_half(uint16_t code) { return std::bit_cast<_Float16>(code); }
inline float from_brain_float(uint16_t code) { return std::bit_cast<float>(uint32_t{code} << 16); }

inline float flushed(float x) { return std::abs(x) < 0x1p-126F ? std::copysign(0.0F, x) : x; }

inline float with_canonical_nan(float x) {
  return std::isnan(x) ? std::bit_cast<float>(static_cast<uint32_t>(kSingle.nan())) : x;
}

/// What `.sat` does: NaN gives zero.
template <typename Float>
Float clamped_to_unit(Float x) {
  return x > 0 ? (x < 1 ? x : 1) : 0;
}

/// What `.relu` does: NaN stays.
inline double rectified(double x) { return x <= 0 ? 0 : x; }

/// As `min` and `max` have it: -0 is less than +0, and a NaN loses unless it `spreads`.
template <typename Float>
Float extreme(bool greatest, Float a, Float b, bool spreads) {
  if (std::isnan(a)) return spreads ? a : b;
  if (std::isnan(b)) return spreads ? b : a;
  const bool a_is_less = a == b ? std::signbit(a) : a < b;
  return a_is_less == greatest ? b : a;
}

}  // namespace kp::emulator
