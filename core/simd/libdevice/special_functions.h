#pragma once

/// The functions of libdevice that the C library lacks.
namespace kp::simd::special {

double sin_pi(double x);
double cos_pi(double x);
/// exp(x^2) erfc(x).
double scaled_erfc(double x);
double inverse_erf(double y);
double inverse_erfc(double y);
/// The modified Bessel function of the first kind, of order 0 or 1.
double bessel_i(int order, double x);

}  // namespace kp::simd::special
