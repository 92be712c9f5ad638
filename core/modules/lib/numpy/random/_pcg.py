"""O'Neill's PCG64 (XSL RR), seeded by way of her `seed_seq_fe` hash, as NumPy's is."""

from __future__ import annotations

import operator

import torch
from numpy.random._source import (
    Source,
    high_bits,
    high_product,
    is_below,
    low_bits,
    signed,
    spare_seeds,
)
from torch import Tensor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

_MULTIPLIER = 0x2360ED051FC65DA44385DF649FCCF645
_WORD = 1 << 64
_STATES = 1 << 128
_POOL = 4


def _fold(value: int) -> int:
    value &= 0xFFFFFFFF
    return value ^ value >> 16


def _hasher(key: int, factor: int) -> Callable[[int], int]:
    def scramble(value: int) -> int:
        nonlocal key
        value, key = value ^ key, key * factor & 0xFFFFFFFF
        return _fold(value * key)

    return scramble


def _entropy(seed: int | Sequence[int]) -> list[int]:
    if isinstance(seed, (list, tuple)):
        return [word for part in seed for word in _entropy(part)]
    if (number := operator.index(seed)) < 0:
        raise ValueError("expected non-negative integer")
    return [number >> shift & 0xFFFFFFFF for shift in range(0, number.bit_length() or 1, 32)]


def _seed_words(seed: int | Sequence[int]) -> list[int]:
    entropy, scramble = _entropy(seed), _hasher(0x43B0D7E5, 0x931E8875)
    pool = [scramble(word) for word in (entropy + [0] * _POOL)[:_POOL]]
    for source in range(max(len(entropy), _POOL)):
        for target in range(_POOL):
            if target != source:
                stirred = scramble(pool[source] if source < _POOL else entropy[source])
                pool[target] = _fold(0xCA01F9DD * pool[target] - 0x4973F715 * stirred)
    halves = list(map(_hasher(0x8B51F9DD, 0x58F38DED), pool * 2))
    return [high << 32 | low for low, high in zip(halves[::2], halves[1::2])]


def _advance(high: Tensor, low: Tensor, factor: int, addend: int) -> tuple[Tensor, Tensor]:
    """`state * factor + addend`, for states of two words."""
    new_low = low * signed(factor) + signed(addend)
    carried = high_product(low, factor % _WORD) + is_below(new_low, signed(addend))
    return high * signed(factor) + low * signed(factor >> 64) + signed(
        addend >> 64
    ) + carried, new_low


class PCG64(Source):
    def __init__(self, seed: int | Sequence[int] | None = None) -> None:
        super().__init__()
        words = _seed_words(next(spare_seeds) if seed is None else seed)
        self._increment = ((words[2] << 64 | words[3]) << 1 | 1) % _STATES
        self._state = self._step(self._increment + (words[0] << 64 | words[1]))
        # The upper half of a word whose lower half has been drawn.
        self._spare_half = self._ahead

    def _step(self, state: int) -> int:
        return (state * _MULTIPLIER + self._increment) % _STATES

    def _generate(self, count: int) -> Tensor:
        first = self._step(self._state)
        high, low = (self._ahead.new_tensor([signed(word)]) for word in divmod(first, _WORD))
        factor, addend = _MULTIPLIER, self._increment
        # Each round jumps all the states so far ahead by their number.
        while len(low) < count:
            later_high, later_low = _advance(high, low, factor, addend)
            high, low = torch.cat([high, later_high])[:count], torch.cat([low, later_low])[:count]
            factor, addend = factor * factor % _STATES, (factor + 1) * addend % _STATES
        self._state = high[-1].item() % _WORD << 64 | low[-1].item() % _WORD
        mixed, turn = high ^ low, high_bits(high, 6)
        wrapped = mixed << 63 - turn << 1
        return mixed >> turn & ~(-1 << 63 - turn << 1) | wrapped

    def peek(self, count: int, bits: int) -> Tensor:
        if bits != 32:
            return self._own_words(count) if bits == 64 else super().peek(count, bits)
        words = self._own_words(count // 2 + 1)
        halves = torch.stack([low_bits(words, 32), high_bits(words, 32)], 1).view(-1)
        return torch.cat([self._spare_half, halves])[:count]

    def skip(self, count: int, bits: int) -> None:
        if bits < 32:
            return super().skip(count, bits)
        if bits == 32 and count:
            count, is_odd = divmod(count - len(self._spare_half), 2)
            self._spare_half = high_bits(self._own_words(count + is_odd)[count:], 32)
            count += is_odd
        self._ahead = self._ahead[count:]

    def fractions(self, words: Tensor) -> Tensor:
        return high_bits(words, 53).double() * 2.0**-53
