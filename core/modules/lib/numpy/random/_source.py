"""Random bits in bulk. A sampler looks ahead, and then takes only as many as it would have used."""

from __future__ import annotations

import torch
from torch import Tensor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_BATCH = 1 << 16
# For generators that are given none. The global one has 0.
spare_seeds = iter(range(1, 1 << 32))


def low_bits(words: Tensor, count: int) -> Tensor:
    return words & (1 << count) - 1


def high_bits(words: Tensor, count: int) -> Tensor:
    """Words of 64 bits are kept in int64, whose own shift would copy the sign."""
    return low_bits(words >> 64 - count, count)


def high_product(a: Tensor, b: int) -> Tensor:
    """The upper word of the unsigned product."""
    a_high, a_low, b_high, b_low = high_bits(a, 32), low_bits(a, 32), b >> 32, b & 0xFFFFFFFF
    first = a_high * b_low + high_bits(a_low * b_low, 32)
    second = a_low * b_high + low_bits(first, 32)
    return a_high * b_high + high_bits(first, 32) + high_bits(second, 32)


def signed(word: int) -> int:
    return (word + (1 << 63)) % (1 << 64) - (1 << 63)


def is_below(a: Tensor, b: Tensor | int) -> Tensor:
    """The unsigned comparison."""
    return (a ^ -(1 << 63)) < (b ^ -(1 << 63))


class Source:
    """A generator makes words of one size, from which `peek` and `skip` serve those of any."""

    def __init__(self) -> None:
        self._ahead = torch.empty(0, dtype=torch.int64, device="cpu")

    def _generate(self, count: int) -> Tensor:
        """At least that many more of the generator's own words."""
        raise NotImplementedError

    def _own_words(self, count: int) -> Tensor:
        if len(self._ahead) < count:
            more = self._generate(max(count - len(self._ahead), 256))
            self._ahead = torch.cat([self._ahead, more])
        return self._ahead[:count]

    def peek(self, count: int, bits: int) -> Tensor:
        """Words of less than 32 bits are cut from those of 32, lowest first."""
        shifts = torch.arange(0, 32, bits, device="cpu")
        words = self.peek(-(-count // len(shifts)), 32)
        return low_bits(words[:, None] >> shifts, bits).view(-1)[:count]

    def skip(self, count: int, bits: int) -> None:
        self.skip(-(-count * bits // 32), 32)

    def fractions(self, words: Tensor) -> Tensor:
        """A number in [0, 1) for each word of 64 bits."""
        raise NotImplementedError

    def take(self, count: int, bits: int) -> Tensor:
        words = self.peek(count, bits)
        self.skip(count, bits)
        return words

    def accept(
        self, count: int, bits: int, group: int, attempt: Callable[[Tensor], tuple[Tensor, Tensor]]
    ) -> Tensor:
        """Rejection sampling. `attempt` gives a value and a verdict for each `group` of words."""
        parts, tries = [], 0
        while count or not parts:
            # What is left of a 32-bit word is lost between batches, so smaller words have only one.
            wanted = min(count, _BATCH) if bits >= 32 else count
            tries = max(tries, wanted + wanted // 3 + 16)
            values, is_good = attempt(self.peek(tries * group, bits))
            chosen = is_good.nonzero()[:wanted, 0]
            if len(chosen) < wanted:
                tries *= 2
                continue
            self.skip((chosen[-1].item() + 1) * group if wanted else 0, bits)
            parts.append(values[chosen])
            count -= wanted
        return torch.cat(parts)
