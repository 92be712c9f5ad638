"""The distributions that the legacy and the new generator draw in the same way."""

from __future__ import annotations

import math
import operator

import _interpreter
import numpy as np
import torch
from numpy._conversion import fits, shape_of
from numpy.random._source import Source, signed
from torch import Tensor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def drawn(draw: Callable[[int], Tensor], size: Any, *parameters: Any) -> Any:
    """An array of that size, or else of the parameters' shape; or one Python number."""
    shapes = list(map(np.shape, parameters))
    shape = np.broadcast_shapes(*shapes) if size is None else shape_of(size)
    if any(length < 0 for length in shape):
        raise ValueError("negative dimensions are not allowed")
    if any(shapes) and np.broadcast_shapes(shape, *shapes) != shape:
        raise ValueError(f"Output size {shape} is not compatible with the parameters' {shapes}")
    values = draw(math.prod(shape)).reshape(shape)
    return np._from_tensor(values) if shape or size is not None else values.item()


class Sampler:
    _source: Source

    def _normals(self, count: int) -> Tensor:
        raise NotImplementedError

    def _attempt_below(self, words: Tensor, bits: int, span: int) -> tuple[Tensor, Tensor]:
        raise NotImplementedError

    def _distinct(self, population: int, count: int) -> np.ndarray:
        raise NotImplementedError

    def _fractions(self, count: int) -> Tensor:
        return self._source.fractions(self._source.take(count, 64))

    def _below(self, count: int, span: int, dtype: np.dtype) -> Tensor:
        if span == 1:
            return torch.zeros(count, dtype=torch.int64, device="cpu")
        bits = 64 if span > 1 << 32 else 1 if dtype.kind == "b" else min(8 * dtype.itemsize, 32)
        if span == 1 << bits:
            return self._source.take(count, bits)
        return self._source.accept(
            count, bits, 1, lambda words: self._attempt_below(words, bits, span)
        )

    def _integers(self, low: int, high: int | None, size: Any, dtype: Any, extra: int = 0) -> Any:
        if any(not isinstance(bound, int | None) and np.ndim(bound) for bound in (low, high)):
            _interpreter.reject("an array as a bound of random integers")
        kind = np.dtype(dtype)
        low, high = (0, int(low) + extra) if high is None else (int(low), int(high) + extra)
        if low >= high:
            raise ValueError("low >= high")
        if kind.kind == "f" or not (fits(low, kind) and fits(high - 1, kind)):
            raise ValueError(f"the range from {low} to {high} is out of bounds for {kind}")
        return drawn(
            lambda n: (self._below(n, high - low, kind) + signed(low)).to(kind.in_torch), size
        )

    def uniform(self, low: Any = 0.0, high: Any = 1.0, size: Any = None) -> Any:
        low, high = _as_doubles(low), _as_doubles(high)
        return low + (high - low) * drawn(self._fractions, size, low, high)

    def normal(self, loc: Any = 0.0, scale: Any = 1.0, size: Any = None) -> Any:
        return _as_doubles(loc) + as_scale(scale) * drawn(self._normals, size, loc, scale)

    def lognormal(self, mean: Any = 0.0, sigma: Any = 1.0, size: Any = None) -> Any:
        return np.exp(self.normal(mean, sigma, size))

    def _shuffled_places(self, count: int) -> list[int]:
        places, last = list(range(count)), count - 1
        while last > 0:
            # Each place takes at least one word, so this never draws too many.
            for word in self._source.take(last, 32).tolist():
                if (other := word & (1 << last.bit_length()) - 1) <= last:
                    places[last], places[other] = places[other], places[last]
                    last -= 1
        return places

    def shuffle(self, x: Any) -> None:
        places = self._shuffled_places(len(x))
        x[:] = x[places] if isinstance(x, np.ndarray) else [x[place] for place in places]

    def permutation(self, x: Any) -> np.ndarray:
        values = np.array(x) if np.ndim(x) else np.arange(operator.index(x))
        self.shuffle(values)
        return values

    def choice(self, a: Any, size: Any = None, replace: bool = True, p: Any = None) -> Any:
        population = len(a) if np.ndim(a) else operator.index(a)
        if replace and p is None:
            places = self._integers(population, None, size, int)
        elif replace:
            places = _thresholds(p, population).searchsorted(drawn(self._fractions, size), "right")
        elif p is not None:
            _interpreter.reject("choice() with `p` and without replacement")
        elif np.prod(size or 1) > population:
            raise ValueError("Cannot take a larger sample than population when 'replace=False'")
        else:
            places = drawn(lambda count: self._distinct(population, count)._tensor, size)
        return np.asarray(a)[places] if np.ndim(a) else places


def _as_doubles(parameter: Any) -> Any:
    return np.asarray(parameter, float) if np.ndim(parameter) else float(parameter)


def as_scale(parameter: Any) -> Any:
    if np.any(np.less(parameter, 0)):
        raise ValueError("scale < 0")
    return _as_doubles(parameter)


def _thresholds(probabilities: Any, population: int) -> np.ndarray:
    given = np.asarray(probabilities)
    totals = np.cumsum(given, dtype=float)
    if given.shape != (population,) or not (given >= 0).all():
        raise ValueError(f"p must be {population} probabilities, none of them negative")
    if abs(totals[-1] - 1) > np.finfo(np.result_type(given, 1.0)).eps ** 0.5:
        raise ValueError("probabilities do not sum to 1")
    return totals / totals[-1]
