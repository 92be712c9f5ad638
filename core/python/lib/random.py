"""Random numbers. A seed gives CPython's sequence, and the seed is 0 until another is given."""

from __future__ import annotations

import _random
import math
import operator
from typing import Any

import _interpreter


class Random(_random.Random):
    def __init__(self, x: Any = None) -> None:
        self.seed(x)

    def seed(self, a: Any = None, version: int = 2) -> None:
        """Without a seed, the next number from the module's generator serves as one."""
        if isinstance(a, (str, bytes, bytearray)):
            _interpreter.reject("seeding `random` with text", "pass an integer")
        if a is None:
            a = _shared.getrandbits(64)
        super().seed(a if isinstance(a, int) else hash(a) % 2**64)
        self._spare_normal: float | None = None

    def getstate(self) -> tuple:
        return 3, super().getstate(), self._spare_normal

    def setstate(self, state: tuple) -> None:
        _, words, self._spare_normal = state
        super().setstate(words)

    def _below(self, limit: int) -> int:
        while (number := self.getrandbits(limit.bit_length())) >= limit:
            pass
        return number

    def randbytes(self, n: int) -> bytes:
        return self.getrandbits(8 * n).to_bytes(n, "little")

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        start, stop = map(operator.index, (0, start) if stop is None else (start, stop))
        if step == 0:
            raise ValueError("zero step for randrange()")
        count = -((start - stop) // operator.index(step))
        if count <= 0:
            raise ValueError(f"empty range in randrange({start}, {stop})")
        return start + step * self._below(count)

    def randint(self, a: int, b: int) -> int:
        return self.randrange(a, b + 1)

    def choice(self, seq: Any) -> Any:
        if len(seq) == 0:
            raise IndexError("Cannot choose from an empty sequence")
        return seq[self._below(len(seq))]

    def shuffle(self, x: list) -> None:
        for last in range(len(x) - 1, 0, -1):
            other = self._below(last + 1)
            x[last], x[other] = x[other], x[last]

    def sample(self, population: Any, k: int, *, counts: Any = None) -> list:
        if isinstance(population, (dict, set, frozenset)):
            raise TypeError("Population must be a sequence.  For dicts or sets, use sorted(d).")
        if counts is not None:
            population = [item for item, count in zip(population, counts) for _ in range(count)]
        size = len(population)
        if not 0 <= k <= size:
            raise ValueError("Sample larger than population or is negative")
        # Which of two methods draws the sample is part of the sequence that a seed stands for.
        if size > 21 + (4 ** math.ceil(math.log(3 * k, 4)) if k > 5 else 0):
            indexes: dict[int, None] = {}
            while len(indexes) < k:
                indexes[self._below(size)] = None
            return [population[index] for index in indexes]
        pool, drawn = list(population), []
        for _ in range(k):
            index = self._below(len(pool))
            drawn.append(pool[index])
            pool[index] = pool[-1]
            pool.pop()
        return drawn

    def choices(
        self, population: Any, weights: Any = None, *, cum_weights: Any = None, k: int = 1
    ) -> list:
        size = len(population)
        if weights is None and cum_weights is None:
            return [population[int(self.random() * size)] for _ in range(k)]
        from bisect import bisect
        from itertools import accumulate

        edges = list(accumulate(weights) if cum_weights is None else cum_weights)
        if len(edges) != size or not edges[-1] > 0:
            raise ValueError("there must be one weight for each item, with a total above zero")
        return [population[bisect(edges, self.random() * edges[-1], 0, size - 1)] for _ in range(k)]

    def uniform(self, a: float, b: float) -> float:
        return a + (b - a) * self.random()

    def triangular(self, low: float = 0.0, high: float = 1.0, mode: float | None = None) -> float:
        fraction = self.random()
        peak = 0.5 if mode is None or low == high else (mode - low) / (high - low)
        if fraction > peak:
            return high + (low - high) * math.sqrt((1.0 - fraction) * (1.0 - peak))
        return low + (high - low) * math.sqrt(fraction * peak)

    def gauss(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        """The Box-Muller method, which makes two at a time."""
        normal, self._spare_normal = self._spare_normal, None
        if normal is None:
            angle = self.random() * math.tau
            radius = math.sqrt(-2.0 * math.log(1.0 - self.random()))
            normal, self._spare_normal = math.cos(angle) * radius, math.sin(angle) * radius
        return mu + normal * sigma

    def normalvariate(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        """Kinderman and Monahan's ratio of uniforms."""
        scale = 4 * math.exp(-0.5) / math.sqrt(2.0)
        while True:
            across, height = self.random() - 0.5, 1.0 - self.random()
            normal = scale * across / height
            if normal * normal / 4.0 <= -math.log(height):
                return mu + normal * sigma

    def lognormvariate(self, mu: float, sigma: float) -> float:
        return math.exp(self.normalvariate(mu, sigma))

    def expovariate(self, lambd: float = 1.0) -> float:
        return -math.log(1.0 - self.random()) / lambd

    def paretovariate(self, alpha: float) -> float:
        return (1.0 - self.random()) ** (-1.0 / alpha)


_shared = Random(0)
for _name in [*vars(Random), "random", "getrandbits"]:
    if not _name.startswith("_"):
        globals()[_name] = getattr(_shared, _name)
