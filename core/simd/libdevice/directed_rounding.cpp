#include "simd/libdevice/directed_rounding.h"

#include <cmath>
#include <limits>
#include <tuple>
#include <utility>

namespace kp::simd::directed {
namespace {

template <typename T>
int order(T a, T b) {
  return (a > b) - (a < b);
}

int sign_of(double x) { return order(x, 0.0); }

/// The rounded sum and what it lost.
std::pair<double, double> exact_sum(double a, double b) {
  const double sum = a + b;
  const double from_b = sum - a;
  return {sum, (a - (sum - from_b)) + (b - from_b)};
}

/// Rewrites the terms as parts that do not overlap, of which the largest decides.
int sign_of_sum(double (&terms)[4]) {
  for (int next = 1; next < 4; ++next) {
    for (int i = 0; i < next; ++i)
      std::tie(terms[next], terms[i]) = exact_sum(terms[next], terms[i]);
  }
  int sign = 0;
  for (const double part : terms) sign = part == 0 ? sign : sign_of(part);
  return sign;
}

/// The sign of a * b + c - rounded, where `rounded` is zero or a * b + c rounded to nearest.
/// Everything is scaled to the product, so that nothing overflows or underflows.
int sign_of_residual(double a, double b, double c, double rounded) {
  if (!std::isfinite(a) || !std::isfinite(b) || !std::isfinite(c)) return 0;
  if (std::isinf(rounded)) return -sign_of(rounded);
  if (a == 0 || b == 0) return order(c, rounded);
  constexpr int kFarApart = 200;
  int a_exponent = 0;
  int b_exponent = 0;
  a = std::frexp(a, &a_exponent);
  b = std::frexp(b, &b_exponent);
  const int scale = a_exponent + b_exponent;
  const double product = a * b;
  const int gap = c == 0 ? 0 : std::ilogb(c) - scale;
  if (gap > kFarApart) return c == rounded ? sign_of(product) : order(c, rounded);
  const double addend =
      gap < -kFarApart ? std::ldexp(sign_of(c), -kFarApart) : std::ldexp(c, -scale);
  double terms[] = {std::fma(a, b, -product), product, addend, -std::ldexp(rounded, -scale)};
  return sign_of_sum(terms);
}

/// `excess` is the sign of the exact value minus `nearest`.
template <typename T>
T corrected(Mode mode, T nearest, int excess) {
  const int wanted = mode == Mode::Up           ? 1
                     : mode == Mode::Down       ? -1
                     : mode == Mode::TowardZero ? -sign_of(nearest)
                                                : 0;
  if (excess == 0 || excess != wanted) return nearest;
  return std::nextafter(nearest, static_cast<T>(excess) * std::numeric_limits<T>::infinity());
}

template <typename T, typename Integer>
T from_integer(Mode mode, Integer a) {
  const auto nearest = static_cast<T>(a);
  const bool beyond = nearest >= static_cast<T>(std::numeric_limits<Integer>::max());
  return corrected(mode, nearest, beyond ? -1 : order(a, static_cast<Integer>(nearest)));
}

}  // namespace

template <typename T>
T Arithmetic<T>::fma(Mode mode, T a, T b, T c) {
  // Rounding down is the mirror of rounding up, which also gives an exact zero its minus sign.
  if (mode == Mode::Down) return -fma(Mode::Up, -a, b, -c);
  const T nearest = std::fma(a, b, c);
  return corrected(mode, nearest, sign_of_residual(a, b, c, nearest));
}

template <typename T>
T Arithmetic<T>::add(Mode mode, T a, T b) {
  return fma(mode, a, 1, b);
}

template <typename T>
T Arithmetic<T>::multiply(Mode mode, T a, T b) {
  return corrected(mode, a * b, sign_of_residual(a, b, 0, a * b));
}

template <typename T>
T Arithmetic<T>::divide(Mode mode, T a, T b) {
  const T nearest = a / b;
  if (b == 0 || !std::isfinite(a)) return nearest;
  if (std::isinf(nearest)) return corrected(mode, nearest, -sign_of(nearest));
  return corrected(mode, nearest, sign_of_residual(-nearest, b, a, 0) * sign_of(b));
}

template <typename T>
T Arithmetic<T>::sqrt(Mode mode, T a) {
  const T nearest = std::sqrt(a);
  return corrected(mode, nearest, sign_of_residual(-nearest, nearest, a, 0));
}

template <typename T>
T Arithmetic<T>::from_double(Mode mode, double a) {
  const auto nearest = static_cast<T>(a);
  return corrected(mode, nearest, order<double>(a, nearest));
}

template <typename T>
T Arithmetic<T>::from_signed(Mode mode, int64_t a) {
  return from_integer<T>(mode, a);
}

template <typename T>
T Arithmetic<T>::from_unsigned(Mode mode, uint64_t a) {
  return from_integer<T>(mode, a);
}

template struct Arithmetic<float>;
template struct Arithmetic<double>;

double to_whole_number(Mode mode, double a) {
  switch (mode) {
    case Mode::Nearest: return std::nearbyint(a);
    case Mode::TowardZero: return std::trunc(a);
    case Mode::Down: return std::floor(a);
    case Mode::Up: break;
  }
  return std::ceil(a);
}

}  // namespace kp::simd::directed
