"""math and time."""

from transcript import show

import math
import time

start = time.perf_counter()
time.sleep(0.001)
assert time.perf_counter() > start and time.time_ns() > 10**18

show(vars(math) | {"time": time}, r'''
sqrt(2), exp(0), log(8, 2), log2(1024), log10(1000), round(log(10**400), 9), pow(2, 10), fmod(-7, 2), degrees(pi), gamma(5)
ceil(2.1), floor(-2.1), trunc(-2.9), ceil(2**70), floor(True), isnan(nan), isinf(-inf), isfinite(1), copysign(1, -0.0)
sqrt(-1)
log(0)
exp(1000)
pow(0, -1)
sin(inf)
ceil(inf)
!sqrt("a")
exp(inf), exp(-inf), sqrt(nan), log(inf), ldexp(1, 10), frexp(10), modf(-1.5), ulp(1), nextafter(1, 2), fma(2, 3, 1)
gcd(), gcd(-12, 18, 8), lcm(4, 6), lcm(0, 3), factorial(25), comb(50, 25), comb(2, 3), perm(5, 2), perm(3), isqrt(10**40 - 1), isqrt(1)
factorial(-1)
prod([2, 3.0]), prod([], start=5), fsum([0.1] * 10), fsum([1e100, 1, -1e100]), fsum([1e-16, 1, 1e16]), sumprod([1, 2], [3, 4]), sumprod([0.1] * 10, [1] * 10)
hypot(3, 4), hypot(1, 2, 3), hypot(1e300, 1e300), hypot(), hypot(nan, inf), dist((0, 0), (1, 1))
isclose(1, 1 + 1e-10), isclose(0, 1e-10), isclose(0, 1e-10, abs_tol=1e-9), isclose(inf, inf)
[time.strftime("%Y-%m-%d %H:%M:%S %a %j", time.gmtime(t)) for t in (0, 951782400, 1735689599, 4107542400)], time.asctime(time.gmtime(0))
''')
print("ok")
