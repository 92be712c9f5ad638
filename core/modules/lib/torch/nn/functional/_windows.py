"""Sliding windows over the last dimensions of a tensor, for convolution and pooling."""

from __future__ import annotations

import itertools

import torch
from torch import Tensor
from torch.nn.functional._resizing import pad

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    Sizes = int | Sequence[int]


def per_axis(value: Sizes, rank: int, name: str) -> tuple[int, ...]:
    values = tuple(value) if isinstance(value, (tuple, list)) else (value,)
    if len(values) not in (1, rank):
        raise RuntimeError(f"{name} must be one integer or {rank} of them, but got {value}")
    return values * (rank // len(values))


def check_rank(input: Tensor, rank: int, name: str) -> None:
    if input.ndim not in (rank + 1, rank + 2):
        raise RuntimeError(
            f"Expected {rank + 1}D (unbatched) or {rank + 2}D (batched) input to {name}{rank}d, "
            f"but got input of size: {list(input.shape)}"
        )


class Axis:
    """How windows lie along one dimension of `size` elements."""

    def __init__(self, size: int, kernel: int, stride: int, padding: int, dilation: int) -> None:
        if min(kernel, stride, dilation) < 1 or padding < 0:
            raise RuntimeError(
                "kernel size, stride and dilation must be positive, and padding >= 0"
            )
        self.size, self.kernel, self.stride, self.dilation = size, kernel, stride, dilation
        self.before = self.after = padding
        self.reach = dilation * (kernel - 1) + 1

    @property
    def padded_size(self) -> int:
        return self.before + self.size + self.after

    @property
    def count(self) -> int:
        if self.padded_size < self.reach:
            raise RuntimeError(
                f"a kernel that spans {self.reach} is larger than the padded input "
                f"({self.padded_size})"
            )
        return (self.padded_size - self.reach) // self.stride + 1

    def pad_to_keep_size(self) -> None:
        if self.stride != 1:
            raise RuntimeError("padding='same' is not supported for strided convolutions")
        self.before, self.after = (self.reach - 1) // 2, self.reach // 2

    def admit_partial_window(self) -> None:
        """What `ceil_mode` asks for. The window must start before the padding does."""
        last_start = -((self.reach - self.padded_size) // self.stride) * self.stride
        if last_start < self.before + self.size:
            self.after += last_start + self.reach - self.padded_size

    def taps(self) -> list[slice]:
        """For each place in the kernel, the elements that it meets."""
        extent = (self.count - 1) * self.stride + 1
        starts = range(0, self.reach, self.dilation)
        return [slice(start, start + extent, self.stride) for start in starts]


class Windows:
    def __init__(
        self, shape: Sequence[int], kernel: Sizes, stride: Sizes, padding: Sizes, dilation: Sizes
    ) -> None:
        options = {
            "kernel_size": kernel,
            "stride": stride,
            "padding": padding,
            "dilation": dilation,
        }
        columns = [per_axis(value, len(shape), name) for name, value in options.items()]
        self.axes = [Axis(*row) for row in zip(shape, *columns)]

    @property
    def counts(self) -> list[int]:
        return [axis.count for axis in self.axes]

    def _taps(self) -> Iterator[tuple[slice, ...]]:
        return itertools.product(*(axis.taps() for axis in self.axes))

    def margins(self) -> list[int]:
        """The padding, as `pad` takes it."""
        return [margin for axis in reversed(self.axes) for margin in (axis.before, axis.after)]

    def gather(self, input: Tensor, filler: float = 0) -> Tensor:
        """(..., *sizes) to (..., places in the kernel, *counts)."""
        padded = pad(input, self.margins(), value=filler)
        return torch.stack([padded[..., *tap] for tap in self._taps()], -len(self.axes) - 1)

    def scatter(self, columns: Tensor) -> Tensor:
        """The transpose of `gather`: it adds up what overlaps."""
        dim = columns.ndim - len(self.axes) - 1
        total = columns.new_zeros([*columns.shape[:dim], *(axis.padded_size for axis in self.axes)])
        for tap, column in zip(self._taps(), columns.unbind(dim)):
            total[..., *tap] += column
        return pad(total, [-margin for margin in self.margins()])
