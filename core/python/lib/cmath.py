"""The everyday functions of complex numbers."""

import math
from math import e, inf, nan, pi, tau  # noqa: F401

infj, nanj = complex(0, inf), complex(0, nan)


def phase(x: complex) -> float:
    return math.atan2(x.imag, x.real)


def polar(x: complex) -> tuple[float, float]:
    return abs(x), phase(x)


def rect(r: float, phi: float) -> complex:
    return complex(r * math.cos(phi), r * math.sin(phi))


def exp(x: complex) -> complex:
    return rect(math.exp(x.real), x.imag)


def log(x: complex) -> complex:
    return complex(math.log(abs(x)), phase(x))


def sqrt(x: complex) -> complex:
    larger = math.sqrt((abs(x) + abs(x.real)) / 2)
    smaller = abs(x.imag) / (2 * larger) if larger else 0.0
    real, imag = (larger, smaller) if x.real >= 0 else (smaller, larger)
    return complex(real, math.copysign(imag, x.imag))
