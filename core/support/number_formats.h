#pragma once

#include <cstdint>

#include "support/element_ops.h"
#include "support/scalar_type.h"

/// The float formats narrower than fp64, and exact conversions to and from them.
namespace kp {

struct FloatFormat {
  /// Which codes are not numbers.
  enum class Specials : uint8_t {
    Ieee,            ///< The top exponent holds the infinities and NaNs.
    TopCodeIsNan,    ///< No infinities.
    MinusZeroIsNan,  ///< No infinities, and one zero.
    None,
  };

  int exponent_bits;
  int mantissa_bits;
  int bias;
  Specials specials = Specials::Ieee;
  /// Whether a cast gives the largest value for anything beyond it, infinity too.
  bool saturates = false;
  /// Whether a cast to nearest breaks ties away from zero, rather than to even.
  bool ties_away = false;

  constexpr uint32_t sign_bit() const { return uint32_t{1} << (exponent_bits + mantissa_bits); }
  /// The exponent field, all ones. In an `Ieee` format this is the code of infinity.
  constexpr uint32_t exponent_mask() const { return sign_bit() - (uint32_t{1} << mantissa_bits); }
  /// The exponent of the smallest normal value.
  constexpr int min_exponent() const { return 1 - bias; }

  /// The largest finite value that a cast gives.
  constexpr uint32_t largest_code() const {
    if (specials == Specials::Ieee) return exponent_mask() - 1;
    return sign_bit() - (specials == Specials::MinusZeroIsNan ? 1 : 2);
  }

  /// What a cast gives for a NaN, but for its sign.
  constexpr uint32_t nan_code() const {
    if (specials == Specials::None) return largest_code();
    if (specials == Specials::MinusZeroIsNan) return sign_bit();
    return saturates ? sign_bit() - 1 : exponent_mask() | uint32_t{1} << (mantissa_bits - 1);
  }
};

/// For the float types up to `F32`.
constexpr FloatFormat float_format(ScalarType type) {
  using enum FloatFormat::Specials;
  switch (type) {
    case ScalarType::F8E5: return {5, 2, 15, Ieee, true};
    case ScalarType::F8E4NV: return {4, 3, 7, TopCodeIsNan, true};
    case ScalarType::F8E5B16: return {5, 2, 16, MinusZeroIsNan, true};
    case ScalarType::F8E4B8: return {4, 3, 8, MinusZeroIsNan, true};
    case ScalarType::F8E4B15: return {4, 3, 15, None, true, true};
    case ScalarType::F16: return {5, 10, 15};
    case ScalarType::BF16: return {8, 7, 127};
    default: return {8, 23, 127};
  }
}

/// fp8, fp16 and bf16, which compute in fp32.
constexpr bool is_narrow_float(ScalarType type) { return is_float(type) && type < ScalarType::F32; }

double decode_float(const FloatFormat& format, uint32_t code);
/// Rounds once.
uint32_t encode_float(const FloatFormat& format, double value,
                      Rounding rounding = Rounding::NearestEven);

}  // namespace kp
