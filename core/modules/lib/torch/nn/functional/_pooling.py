"""Pooling."""

from __future__ import annotations

import math

import _interpreter
import torch
from torch import Tensor
from torch._composite import in_format_of
from torch.nn.functional._precision import fused
from torch.nn.functional._resizing import pad, pool_to_size
from torch.nn.functional._windows import Windows, check_rank, per_axis

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from torch.nn.functional._windows import Sizes


def _pooling_windows(
    shape: Sizes,
    kernel: Sizes,
    stride: Sizes | None,
    padding: Sizes,
    dilation: Sizes,
    ceil_mode: bool,
) -> Windows:
    windows = Windows(shape, kernel, stride or kernel, padding, dilation)
    for axis in windows.axes:
        if axis.before > axis.reach // 2:
            raise RuntimeError("pad should be at most half of the effective kernel size")
        if ceil_mode:
            axis.admit_partial_window()
    return windows


def _max_pool(rank: int) -> Callable[..., Tensor | tuple[Tensor, Tensor]]:
    def max_pool(
        input: Tensor,
        kernel_size: Sizes,
        stride: Sizes | None = None,
        padding: Sizes = 0,
        dilation: Sizes = 1,
        ceil_mode: bool = False,
        return_indices: bool = False,
    ) -> Tensor | tuple[Tensor, Tensor]:
        check_rank(input, rank, "max_pool")
        shape, dim = input.shape[-rank:], -rank - 1
        windows = _pooling_windows(shape, kernel_size, stride, padding, dilation, ceil_mode)
        lowest = -math.inf if input.dtype.is_floating_point else torch.iinfo(input.dtype).min
        values, places = windows.gather(input, lowest).max(dim)
        values = in_format_of(values, input)
        if not return_indices:
            return values
        positions = windows.gather(torch.arange(shape.numel(), device=input.device).view(shape))
        positions = positions.expand(input.shape[:-rank] + positions.shape)
        return values, in_format_of(
            positions.gather(dim, places.unsqueeze(dim)).squeeze(dim), input
        )

    return max_pool


def _avg_pool(rank: int) -> Callable[..., Tensor]:
    @fused
    def avg_pool(
        input: Tensor,
        kernel_size: Sizes,
        stride: Sizes | None = None,
        padding: Sizes = 0,
        ceil_mode: bool = False,
        count_include_pad: bool = True,
        divisor_override: int | None = None,
    ) -> Tensor:
        check_rank(input, rank, "avg_pool")
        counted = input.new_ones(input.shape[-rank:])
        windows = _pooling_windows(counted.shape, kernel_size, stride, padding, 1, ceil_mode)
        totals = in_format_of(windows.gather(input).sum(-rank - 1), input)
        if divisor_override:
            return totals / divisor_override
        if count_include_pad:
            margins = [axis.before for axis in reversed(windows.axes) for _ in range(2)]
            counted = pad(counted, margins, value=1)
            for axis in windows.axes:
                axis.size, axis.before, axis.after = (
                    axis.size + 2 * axis.before,
                    0,
                    axis.after - axis.before,
                )
        return totals / windows.gather(counted).sum(0)

    return avg_pool


def _adaptive_avg_pool(rank: int) -> Callable[..., Tensor]:
    @fused
    def adaptive_avg_pool(input: Tensor, output_size: Sizes) -> Tensor:
        check_rank(input, rank, "adaptive_avg_pool")
        sizes = per_axis(output_size, rank, "output_size")
        return in_format_of(pool_to_size(input, sizes, torch.mean), input)

    return adaptive_avg_pool


def _adaptive_max_pool(rank: int) -> Callable[..., Tensor]:
    def adaptive_max_pool(
        input: Tensor, output_size: Sizes, return_indices: bool = False
    ) -> Tensor:
        if return_indices:
            _interpreter.reject("adaptive max pooling with `return_indices`")
        check_rank(input, rank, "adaptive_max_pool")
        sizes = per_axis(output_size, rank, "output_size")
        peaks = pool_to_size(input, sizes, lambda part, dim: part.max(dim).values)
        return in_format_of(peaks, input)

    return adaptive_max_pool


_RANKS = (1, 2, 3)
max_pool1d, max_pool2d, max_pool3d = map(_max_pool, _RANKS)
avg_pool1d, avg_pool2d, avg_pool3d = map(_avg_pool, _RANKS)
adaptive_avg_pool1d, adaptive_avg_pool2d, adaptive_avg_pool3d = map(_adaptive_avg_pool, _RANKS)
adaptive_max_pool1d, adaptive_max_pool2d, adaptive_max_pool3d = map(_adaptive_max_pool, _RANKS)
