"""Averages and spreads of ints and floats."""

from __future__ import annotations

import math
from collections import Counter
from typing import Any


class StatisticsError(ValueError):
    pass


def _points(data: Any, least: int = 1) -> list:
    points = list(data)
    if len(points) < least:
        raise StatisticsError(
            f"at least {least} data point{'s are' if least > 1 else ' is'} required"
        )
    return points


def _on_common_scale(points: list) -> tuple[list[int], int]:
    """Integers and their one denominator, so that sums are exact."""
    ratios = [(x if isinstance(x, int) else float(x)).as_integer_ratio() for x in points]
    scale = max(denominator for _, denominator in ratios)
    return [numerator * (scale // denominator) for numerator, denominator in ratios], scale


def _quotient(numerator: int, denominator: int, points: list) -> float:
    is_whole = numerator % denominator == 0 and all(isinstance(x, int) for x in points)
    return numerator // denominator if is_whole else numerator / denominator


def mean(data: Any) -> float:
    points = _points(data)
    if not all(map(math.isfinite, points)):
        return sum(points)
    integers, scale = _on_common_scale(points)
    return _quotient(sum(integers), scale * len(points), points)


def fmean(data: Any, weights: Any = None) -> float:
    points = _points(data)
    if weights is None:
        return math.fsum(points) / len(points)
    weights = list(weights)
    return math.sumprod(points, weights) / math.fsum(weights)


def geometric_mean(data: Any) -> float:
    return math.exp(fmean(map(math.log, data)))


def harmonic_mean(data: Any) -> float:
    points = _points(data)
    return 0 if 0 in points else len(points) / math.fsum(1 / x for x in points)


def median_low(data: Any) -> Any:
    points = sorted(_points(data))
    return points[(len(points) - 1) // 2]


def median_high(data: Any) -> Any:
    points = sorted(_points(data))
    return points[len(points) // 2]


def median(data: Any) -> Any:
    points = _points(data)
    return median_low(points) if len(points) % 2 else (median_low(points) + median_high(points)) / 2


def mode(data: Any) -> Any:
    return Counter(_points(data)).most_common(1)[0][0]


def multimode(data: Any) -> list:
    counts = Counter(list(data))
    most = max(counts.values(), default=0)
    return [item for item, count in counts.items() if count == most]


def _variance_ratio(points: list, correction: int) -> tuple[int, int]:
    integers, scale = _on_common_scale(points)
    count = len(points)
    spread = count * sum(x * x for x in integers) - sum(integers) ** 2
    return spread, count * (count - correction) * scale * scale


def _root(numerator: int, denominator: int) -> float:
    spare_bits = 64 + denominator.bit_length()
    return math.isqrt((numerator << 2 * spare_bits) // denominator) / (1 << spare_bits)


def variance(data: Any) -> float:
    points = _points(data, 2)
    return _quotient(*_variance_ratio(points, 1), points)


def pvariance(data: Any) -> float:
    points = _points(data)
    return _quotient(*_variance_ratio(points, 0), points)


def stdev(data: Any) -> float:
    return _root(*_variance_ratio(_points(data, 2), 1))


def pstdev(data: Any) -> float:
    return _root(*_variance_ratio(_points(data), 0))


def quantiles(data: Any, *, n: int = 4, method: str = "exclusive") -> list[float]:
    if method not in ("exclusive", "inclusive"):
        raise ValueError(f"Unknown method: {method!r}")
    points = sorted(_points(data))
    if len(points) == 1:
        return points * (n - 1)
    cuts = []
    for cut in range(1, n):
        # The position among the points, times n.
        place = cut * (len(points) + 1) - n if method == "exclusive" else cut * (len(points) - 1)
        below = min(max(place // n, 0), len(points) - 2)
        share = place - below * n
        cuts.append((points[below] * (n - share) + points[below + 1] * share) / n)
    return cuts
