#include "support/number_formats.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace kp {
namespace {

using Specials = FloatFormat::Specials;

constexpr int kDoubleMantissaBits = 52;
constexpr int kDoubleBias = 1023;

double power_of_two(int exponent) {
  return std::bit_cast<double>(static_cast<uint64_t>(exponent + kDoubleBias)
                               << kDoubleMantissaBits);
}

bool is_nan_code(const FloatFormat& format, uint32_t code) {
  const uint32_t magnitude = code & (format.sign_bit() - 1);
  switch (format.specials) {
    case Specials::Ieee: return magnitude > format.exponent_mask();
    case Specials::TopCodeIsNan: return magnitude == format.sign_bit() - 1;
    case Specials::MinusZeroIsNan: return code == format.sign_bit();
    case Specials::None: break;
  }
  return false;
}

double decode_magnitude(const FloatFormat& format, uint32_t code) {
  if (format.specials == Specials::Ieee && code == format.exponent_mask()) {
    return std::numeric_limits<double>::infinity();
  }
  // Subnormals share the smallest normal exponent, and lack its leading one.
  const int binades = std::max(static_cast<int>(code >> format.mantissa_bits) - 1, 0);
  const uint32_t significand = code - (static_cast<uint32_t>(binades) << format.mantissa_bits);
  return significand * power_of_two(format.min_exponent() + binades - format.mantissa_bits);
}

/// The code of a finite magnitude, as if the exponent field had no upper end.
uint64_t unbounded_code(const FloatFormat& format, double magnitude, Rounding rounding) {
  const auto biased = static_cast<int>(std::bit_cast<uint64_t>(magnitude) >> kDoubleMantissaBits);
  const int exponent = std::max(biased - kDoubleBias, format.min_exponent());
  const double steps = magnitude * power_of_two(format.mantissa_bits - exponent);
  auto significand = static_cast<uint32_t>(steps);
  if (rounding == Rounding::NearestEven) {
    const double rest = steps - significand;
    significand += rest > 0.5 || (rest == 0.5 && (format.ties_away || significand % 2 == 1));
  }
  const auto binades = static_cast<uint64_t>(exponent - format.min_exponent());
  return (binades << format.mantissa_bits) + significand;
}

uint32_t encode_magnitude(const FloatFormat& format, double magnitude, Rounding rounding) {
  const uint32_t beyond = format.saturates ? format.largest_code() : format.exponent_mask();
  if (std::isinf(magnitude)) return beyond;
  const uint32_t limit = rounding == Rounding::TowardZero ? format.largest_code() : beyond;
  return std::min<uint64_t>(unbounded_code(format, magnitude, rounding), limit);
}

}  // namespace

double decode_float(const FloatFormat& format, uint32_t code) {
  const double magnitude = is_nan_code(format, code)
                               ? std::numeric_limits<double>::quiet_NaN()
                               : decode_magnitude(format, code & (format.sign_bit() - 1));
  return (code & format.sign_bit()) != 0 ? -magnitude : magnitude;
}

uint32_t encode_float(const FloatFormat& format, double value, Rounding rounding) {
  const uint32_t code =
      std::isnan(value) ? format.nan_code() : encode_magnitude(format, std::abs(value), rounding);
  if (std::isnan(value) && format.specials == Specials::None) return code;
  if (code == 0 && format.specials == Specials::MinusZeroIsNan) return 0;
  return std::signbit(value) ? code | format.sign_bit() : code;
}

}  // namespace kp
