"""Normal numbers by Marsaglia and Tsang's ziggurat of 256 layers."""

from __future__ import annotations

import math

import torch
from numpy.random._source import Source, low_bits
from torch import Tensor

_TAIL = 3.6541528853610088
_BATCH = 1 << 14


def _density(x: float) -> float:
    return math.exp(-0.5 * x * x)


def _layer_widths() -> list[float]:
    """The base, which stands for the tail too, and then the other layers from the top down."""
    area = _TAIL * _density(_TAIL) + math.sqrt(math.pi / 2) * math.erfc(_TAIL / math.sqrt(2))
    widths = [_TAIL]
    for _ in range(254):
        widths.append(math.sqrt(-2 * math.log(area / widths[-1] + _density(widths[-1]))))
    return [area / _density(_TAIL), *reversed(widths)]


_WIDTHS = _layer_widths()
# How far each layer lies wholly under the curve.
_INNER_WIDTHS = [_TAIL, 0.0, *_WIDTHS[1:-1]]


class Ziggurat:
    """Draws from words of 64 bits for float64, and of 32 for float32."""

    def __init__(self, source: Source, dtype: torch.dtype) -> None:
        self._source, self._dtype, self._bits = source, dtype, 8 * dtype.itemsize
        self._digits = 52 if self._bits == 64 else 23
        widths, inner = torch.tensor([_WIDTHS, _INNER_WIDTHS], dtype=torch.float64, device="cpu")
        self._steps = (widths * 2.0**-self._digits).to(dtype)
        self._limits = (inner / widths * 2.0**self._digits).round().long()

    def _fraction(self, word: Tensor) -> float:
        return (self._source.fractions(word) if self._bits == 64 else (word >> 8) * 2.0**-24).item()

    def _settle(self, words: Tensor, values: Tensor, at: int) -> tuple[bool, int]:
        """Whether a value near the curve stands, and where the next attempt starts."""
        layer = words[at].item() & 255
        if layer:
            low, high = _density(_WIDTHS[layer]), _density(_INNER_WIDTHS[layer])
            height = low + (high - low) * self._fraction(words[at + 1])
            return height < _density(values[at].item()), at + 2
        end = at + 1
        while True:
            x, y = (-math.log1p(-self._fraction(word)) for word in words[end : end + 2])
            x, end = x / _TAIL, end + 2
            if 2 * y > x * x:
                values[at] = -(_TAIL + x) if words[at].item() >> 17 & 1 else _TAIL + x
                return True, end

    def _batch(self, attempts: int) -> Tensor:
        """The values that come of the attempts that start within that many words."""
        # The words to spare are for the last attempt, and last with all but certainty.
        words = self._source.peek(attempts + 64, self._bits)
        layers, sizes = low_bits(words, 8), low_bits(words >> 9, self._digits)
        values = (sizes * (1 - 2 * (words >> 8 & 1))).to(self._dtype) * self._steps[layers]
        is_kept, end = sizes < self._limits[layers], 0
        for at in (~is_kept[:attempts]).nonzero().view(-1).tolist():
            if at >= end:
                is_kept[at], end = self._settle(words, values, at)
                is_kept[at + 1 : end] = False
        self._source.skip(max(end, attempts), self._bits)
        return values[:attempts][is_kept[:attempts]]

    def draw(self, count: int) -> Tensor:
        parts = [self._steps[:0]]
        while count:
            parts.append(self._batch(min(count, _BATCH)))
            count -= len(parts[-1])
        return torch.cat(parts)
