#include "simd/libdevice/special_functions.h"

#include <cmath>
#include <limits>
#include <numbers>

namespace kp::simd::special {
namespace {

using std::numbers::inv_sqrtpi;
using std::numbers::pi;

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
constexpr int kNewtonSteps = 7;

/// first * (1 + ratio(1) + ratio(1) ratio(2) + ...), for terms that die away.
template <typename Ratio>
double series(double first, const Ratio& ratio) {
  double sum = first;
  double term = first;
  for (double k = 1; std::abs(term) > std::abs(sum) * 0x1p-56; ++k) {
    term *= ratio(k);
    sum += term;
  }
  return sum;
}

/// For |y| <= 1/2.
double inverse_erf_near_zero(double y) {
  double x = y;
  for (int step = 0; step < kNewtonSteps && x != 0; ++step) {
    x -= (std::erf(x) - y) * std::exp(x * x) / (2 * inv_sqrtpi);
  }
  return x;
}

/// For 0 <= y < 1/2. Solves ln erfc(x) = ln y, which stays well scaled down to the subnormals.
double inverse_erfc_in_tail(double y) {
  if (y == 0) return kInfinity;
  const double target = std::log(y);
  double x = std::sqrt(-target);
  for (int step = 0; step < kNewtonSteps; ++step) {
    const double scaled = scaled_erfc(x);
    x += (std::log(scaled) - x * x - target) * scaled / (2 * inv_sqrtpi);
  }
  return x;
}

}  // namespace

double sin_pi(double x) {
  const double turn = std::remainder(x, 2.0);
  if (std::abs(turn) == 1) return std::copysign(0.0, x);
  return std::sin(pi * (std::abs(turn) <= 0.5 ? turn : std::copysign(1.0, turn) - turn));
}

double cos_pi(double x) {
  const double turn = std::abs(std::remainder(x, 2.0));
  return turn < 0.25 ? std::cos(pi * turn) : std::sin(pi * (0.5 - turn));
}

double scaled_erfc(double x) {
  if (x >= 10) return series(inv_sqrtpi / x, [&](double k) { return (0.5 - k) / (x * x); });
  if (x < -27) return kInfinity;
  const double square = x * x;
  return std::exp(square) * std::erfc(x) * (1 + std::fma(x, x, -square));
}

double inverse_erf(double y) {
  if (std::abs(y) <= 0.5) return inverse_erf_near_zero(y);
  return std::abs(y) <= 1 ? std::copysign(inverse_erfc_in_tail(1 - std::abs(y)), y) : kNan;
}

double inverse_erfc(double y) {
  return y >= 0 && y < 0.5 ? inverse_erfc_in_tail(y) : inverse_erf(1 - y);
}

double bessel_i(int order, double x) {
  const double a = std::abs(x);
  double value = a;
  if (a < 25) {
    value = series(order == 0 ? 1 : a / 2, [&](double k) { return a * a / (4 * k * (k + order)); });
  } else if (std::isfinite(a)) {
    const double sum =
        series(1, [&](double k) { return ((2 * k - 1) * (2 * k - 1) - 4 * order) / (8 * k * a); });
    // Two halves of the exponential put off overflow until the result's own.
    value = std::exp(a / 2) * sum / std::sqrt(2 * pi) / std::sqrt(a) * std::exp(a / 2);
  }
  return order == 0 ? value : std::copysign(value, x);
}

}  // namespace kp::simd::special
