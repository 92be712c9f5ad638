"""`RandomState`, and the functions that draw from the global one."""

from __future__ import annotations

import copy
import operator

import numpy as np
import torch
from numpy.random._sampler import Sampler, as_scale, drawn
from numpy.random._source import Source, high_bits, is_below, low_bits, signed, spare_seeds
from torch import Tensor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _MersenneTwister(Source):
    """PyTorch has the same generator, and seeds it in the same way."""

    def __init__(self, seed: int) -> None:
        super().__init__()
        self._state = torch.Generator().manual_seed(seed).get_state()

    def _generate(self, count: int) -> Tensor:
        generator = torch.Generator().set_state(self._state)
        pairs = torch._C.integers_(
            self._ahead.new_empty(count // 2 + 1), 0, 1 << 64, False, generator
        )
        self._state = generator.get_state()
        return torch.stack([high_bits(pairs, 32), low_bits(pairs, 32)], 1).view(-1)

    def peek(self, count: int, bits: int) -> Tensor:
        if bits < 32:
            return super().peek(count, bits)
        words = self._own_words(count * bits // 32)
        return words if bits == 32 else words[::2] << 32 | words[1::2]

    def skip(self, count: int, bits: int) -> None:
        self._ahead = self._ahead[-(-count * bits // 32) :]

    def fractions(self, words: Tensor) -> Tensor:
        return (high_bits(words, 27) << 26 | low_bits(words, 32) >> 6).double() * 2.0**-53


class RandomState(Sampler):
    def __init__(self, seed: int | None = None) -> None:
        self.seed(seed)

    def seed(self, seed: int | None = None) -> None:
        seed = next(spare_seeds) if seed is None else operator.index(seed)
        if not 0 <= seed < 1 << 32:
            raise ValueError("Seed must be between 0 and 2**32 - 1")
        self._source = _MersenneTwister(seed)
        self._spare_normal = np.empty(0)._tensor

    def get_state(self) -> tuple[Any, ...]:
        """Good for `set_state` alone."""
        return copy.copy(self._source), self._spare_normal

    def set_state(self, state: tuple[Any, ...]) -> None:
        self._source, self._spare_normal = copy.copy(state[0]), state[1]

    def _attempt_normal_pairs(self, words: Tensor) -> tuple[Tensor, Tensor]:
        """Marsaglia's polar method."""
        points = 2 * self._source.fractions(words).view(-1, 2) - 1
        squares = (points * points).sum(1)
        scales = (-2 * squares.log() / squares).sqrt()
        return points.flip(1) * scales[:, None], (squares < 1) & (squares != 0)

    def _normals(self, count: int) -> Tensor:
        pairs = (count - len(self._spare_normal) + 1) // 2
        fresh = self._source.accept(pairs, 64, 2, self._attempt_normal_pairs)
        values = torch.cat([self._spare_normal, fresh.view(-1)])
        self._spare_normal = values[count:].clone()
        return values[:count]

    def _attempt_below(self, words: Tensor, bits: int, span: int) -> tuple[Tensor, Tensor]:
        values = words & signed((1 << (span - 1).bit_length()) - 1)
        return values, is_below(values, signed(span))

    def _distinct(self, population: int, count: int) -> np.ndarray:
        return self.permutation(population)[:count]

    def random_sample(self, size: Any = None) -> Any:
        return drawn(self._fractions, size)

    random = random_sample

    def rand(self, *shape: int) -> Any:
        return self.random_sample(shape or None)

    def standard_normal(self, size: Any = None) -> Any:
        return drawn(self._normals, size)

    def randn(self, *shape: int) -> Any:
        return self.standard_normal(shape or None)

    def randint(self, low: int, high: int | None = None, size: Any = None, dtype: Any = int) -> Any:
        return self._integers(low, high, size, dtype)

    def exponential(self, scale: Any = 1.0, size: Any = None) -> Any:
        return as_scale(scale) * drawn(
            lambda count: -(1 - self._fractions(count)).log(), size, scale
        )


_GLOBAL = RandomState(0)


def __getattr__(name: str) -> Any:
    return getattr(_GLOBAL, name)
