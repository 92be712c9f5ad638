"""`default_rng` and its `Generator`."""

from __future__ import annotations

import numpy as np
import torch
from numpy._dtypes import in_torch
from numpy.random._pcg import PCG64
from numpy.random._sampler import Sampler, drawn
from numpy.random._source import high_product, is_below, low_bits, signed
from numpy.random._ziggurat import Ziggurat
from torch import Tensor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _float_type(dtype: Any) -> torch.dtype:
    if in_torch(dtype) not in (torch.float32, torch.float64):
        raise TypeError(f"Unsupported dtype {np.dtype(dtype)!r}: use float32 or float64")
    return in_torch(dtype)


class Generator(Sampler):
    def __init__(self, bit_generator: PCG64) -> None:
        self._source = self.bit_generator = bit_generator

    def _normals(self, count: int) -> Tensor:
        return Ziggurat(self._source, torch.float64).draw(count)

    def _attempt_below(self, words: Tensor, bits: int, span: int) -> tuple[Tensor, Tensor]:
        """Lemire's method."""
        products, least = words * signed(span), (1 << bits) % span
        if bits == 64:
            return high_product(words, span), ~is_below(products, least)
        return low_bits(products >> bits, bits), low_bits(products, bits) >= least

    def _mix_tail(self, values: list[int], first: int) -> None:
        for last in range(len(values) - 1, first - 1, -1):
            other = self._integers(last + 1, None, None, int)
            values[last], values[other] = values[other], values[last]

    def _distinct(self, population: int, count: int) -> np.ndarray:
        if population > 10000 and count > population // 50:
            values = list(range(population))
            self._mix_tail(values, max(population - count, 1))
            return np.array(values[population - count :], int)
        # Floyd's algorithm.
        chosen: dict[int, None] = {}
        for last in range(population - count, population):
            value = self._integers(last + 1, None, None, int)
            chosen[last if value in chosen else value] = None
        values = list(chosen)
        self._mix_tail(values, 1)
        return np.array(values, int)

    def random(self, size: Any = None, dtype: Any = float) -> Any:
        if _float_type(dtype) == torch.float64:
            return drawn(self._fractions, size)
        return drawn(lambda count: (self._source.take(count, 32) >> 8).float() * 2.0**-24, size)

    def standard_normal(self, size: Any = None, dtype: Any = float) -> Any:
        return drawn(Ziggurat(self._source, _float_type(dtype)).draw, size)

    def integers(
        self,
        low: int,
        high: int | None = None,
        size: Any = None,
        dtype: Any = int,
        endpoint: bool = False,
    ) -> Any:
        values = self._integers(low, high, size, dtype, int(endpoint))
        return np.dtype(dtype).type(values) if size is None else values


def default_rng(seed: Any = None) -> Generator:
    if isinstance(seed, Generator):
        return seed
    return Generator(seed if isinstance(seed, PCG64) else PCG64(seed))
