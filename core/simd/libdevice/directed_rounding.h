#pragma once

#include <cstdint>

/// Arithmetic that is exactly rounded in a chosen direction. wasm has no rounding mode to set, so
/// each operation rounds to nearest, finds the sign of its error, and steps once if need be.
namespace kp::simd::directed {

enum class Mode : uint8_t { Nearest, TowardZero, Down, Up };

/// `T` is `float` or `double`.
template <typename T>
struct Arithmetic {
  static T fma(Mode mode, T a, T b, T c);
  static T add(Mode mode, T a, T b);
  static T multiply(Mode mode, T a, T b);
  static T divide(Mode mode, T a, T b);
  static T sqrt(Mode mode, T a);
  static T from_double(Mode mode, double a);
  static T from_signed(Mode mode, int64_t a);
  static T from_unsigned(Mode mode, uint64_t a);
};

double to_whole_number(Mode mode, double a);

}  // namespace kp::simd::directed
