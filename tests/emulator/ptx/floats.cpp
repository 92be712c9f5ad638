#include "emulator/ptx/floats.h"

#include <algorithm>
#include <limits>

namespace kp::emulator {
namespace {

/// `significand` times two to the `exponent`.
struct Magnitude {
  uint64_t significand;
  int exponent;
};

Magnitude magnitude_of(const FloatFormat& format, Bits code) {
  const auto field = static_cast<int>((code & format.infinity()) >> format.mantissa_bits);
  const Bits leading_one = field == 0 ? 0 : Bits{1} << format.mantissa_bits;
  return {leading_one | (code & low_bits(format.mantissa_bits)),
          format.min_exponent() + std::max(field - 1, 0) - format.mantissa_bits};
}

bool truncates(Rounding rounding, bool negative) {
  return rounding == Rounding::Zero || rounding == (negative ? Rounding::Up : Rounding::Down);
}

/// `significand` without its lowest `dropped` bits, rounded.
uint64_t shortened(uint64_t significand, int dropped, Rounding rounding, bool negative) {
  if (dropped <= 0) return significand << -dropped;
  constexpr uint64_t kHalfway = uint64_t{1} << 63;
  const uint64_t kept = dropped < 64 ? significand >> dropped : 0;
  const uint64_t rest = dropped <= 64 ? significand << (64 - dropped) : 1;
  switch (rounding) {
    case Rounding::Nearest: return kept + (rest > kHalfway || (rest == kHalfway && kept % 2 == 1));
    case Rounding::NearestAway: return kept + (rest >= kHalfway);
    default: return kept + (rest != 0 && !truncates(rounding, negative));
  }
}

Bits round_to(const FloatFormat& format, bool negative, Magnitude x, Rounding rounding,
              bool saturates) {
  const Bits sign = negative ? format.sign_bit() : 0;
  if (x.significand == 0) return sign;
  const int top = x.exponent + std::bit_width(x.significand) - 1;
  const int binade = std::max(top, format.min_exponent());
  const int dropped = binade - format.mantissa_bits - x.exponent;
  // The leading one, and a carry out of the mantissa, both add to the exponent field.
  const Bits code = (static_cast<Bits>(binade - format.min_exponent()) << format.mantissa_bits) +
                    shortened(x.significand, dropped, rounding, negative);
  if (code <= format.largest()) return sign | code;
  return sign | (saturates || truncates(rounding, negative) ? format.largest() : format.infinity());
}

}  // namespace

double decode(const FloatFormat& format, Bits code) {
  if (&format == &kDouble) return std::bit_cast<double>(code);
  const Bits field = code & format.nan();
  double value = std::numeric_limits<double>::quiet_NaN();
  if (field <= format.largest()) {
    const Magnitude x = magnitude_of(format, code);
    const auto scale = static_cast<Bits>(x.exponent + 1 - kDouble.min_exponent());
    value =
        static_cast<double>(x.significand) * std::bit_cast<double>(scale << kDouble.mantissa_bits);
  } else if (field == format.infinity()) {
    value = std::numeric_limits<double>::infinity();
  }
  return (code & format.sign_bit()) != 0 ? -value : value;
}

Bits encode(const FloatFormat& format, double value, Rounding rounding, bool saturates) {
  if (std::isnan(value)) return format.nan();
  if (std::isinf(value)) {
    return (value < 0 ? format.sign_bit() : 0) | (saturates ? format.largest() : format.infinity());
  }
  return round_to(format, std::signbit(value), magnitude_of(kDouble, std::bit_cast<Bits>(value)),
                  rounding, saturates);
}

Bits encode_integer(const FloatFormat& format, bool negative, uint64_t magnitude,
                    Rounding rounding) {
  return round_to(format, negative, {magnitude, 0}, rounding, false);
}

}  // namespace kp::emulator
