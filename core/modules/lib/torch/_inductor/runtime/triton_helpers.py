"""The helper functions that Inductor's kernels call. Comparisons here let NaN win."""

import triton
import triton.language as tl
from triton.language import math
from triton.language.extra import libdevice

__all__ = ["libdevice", "math"]

Tile = tl.tensor


def set_driver_to_gpu() -> None:
    """There is no other driver."""


@triton.jit
def promote_to_tensor(x: Tile) -> Tile:
    return x + tl.zeros((1,), tl.int1)


@triton.jit
def remainder_integer(a: Tile, b: Tile) -> Tile:
    rest = a % b
    return tl.where((rest != 0) & ((rest < 0) != (b < 0)), rest + b, rest)


@triton.jit
def div_floor_integer(a: Tile, b: Tile) -> Tile:
    return (a - remainder_integer(a, b)) // b


@triton.jit
def minimum(a: Tile, b: Tile) -> Tile:
    return tl.where((a < b) | (a != a), a, b)


@triton.jit
def maximum(a: Tile, b: Tile) -> Tile:
    return tl.where((a > b) | (a != a), a, b)


@triton.jit
def min2(a: Tile, dim: tl.constexpr) -> Tile:
    return tl.reduce(a, dim, minimum)


@triton.jit
def max2(a: Tile, dim: tl.constexpr) -> Tile:
    return tl.reduce(a, dim, maximum)


@triton.jit
def _product(a: Tile, b: Tile) -> Tile:
    return a * b


@triton.jit
def prod(input: Tile, axis: tl.constexpr) -> Tile:
    return tl.reduce(input, axis, _product)


@triton.jit
def _either(a: Tile, b: Tile) -> Tile:
    return a | b


@triton.jit
def any(a: Tile, dim: tl.constexpr) -> Tile:
    return tl.reduce(a, dim, _either)


@triton.jit
def _winner(is_ahead: Tile, a: Tile, a_index: Tile, b: Tile, b_index: Tile) -> tuple:
    is_tie = (a == b) | ((a != a) & (b != b))
    takes_a = tl.where(is_tie, a_index < b_index, is_ahead | (a != a))
    return tl.where(takes_a, a, b), tl.where(takes_a, a_index, b_index)


@triton.jit
def minimum_with_index(a: Tile, a_index: Tile, b: Tile, b_index: Tile) -> tuple:
    return _winner(a < b, a, a_index, b, b_index)


@triton.jit
def maximum_with_index(a: Tile, a_index: Tile, b: Tile, b_index: Tile) -> tuple:
    return _winner(a > b, a, a_index, b, b_index)


@triton.jit
def min_with_index(value: Tile, index: Tile, dim: tl.constexpr) -> tuple:
    return tl.reduce((value, index), dim, minimum_with_index)


@triton.jit
def max_with_index(value: Tile, index: Tile, dim: tl.constexpr) -> tuple:
    return tl.reduce((value, index), dim, maximum_with_index)


@triton.jit
def welford_combine(
    mean_a: Tile, m2_a: Tile, count_a: Tile, mean_b: Tile, m2_b: Tile, count_b: Tile
) -> tuple:
    """Joins the mean, sum of squared deviations and size of two samples."""
    count = count_a + count_b
    share = tl.where(count == 0, 0.0, count_b / count)
    gap = mean_b - mean_a
    return mean_a + gap * share, m2_a + m2_b + gap * gap * count_a * share, count


@triton.jit
def welford_reduce(value: Tile, mean: Tile, m2: Tile, count: Tile, is_first: Tile) -> tuple:
    """Adds one value to a sample, or starts the sample with it."""
    count = tl.where(is_first, 0, count) + 1
    gap = value - mean
    mean = tl.where(is_first, value, mean + gap / count)
    return mean, tl.where(is_first, 0, m2 + gap * (value - mean)), count


@triton.jit
def welford(mean: Tile, m2: Tile, count: Tile, dim: tl.constexpr) -> tuple:
    return tl.reduce((mean, m2, count), dim, welford_combine)


@triton.jit
def exp(x: Tile, use_fast_math: tl.constexpr) -> Tile:
    return tl.exp(x) if use_fast_math else libdevice.exp(x)


@triton.jit
def _rescaling(old_max: Tile, new_max: Tile, use_fast_math: tl.constexpr) -> Tile:
    """What turns a sum of powers under `old_max` into one under `new_max`."""
    return tl.where(new_max == float("-inf"), 1.0, exp(old_max - new_max, use_fast_math))


@triton.jit
def online_softmax_combine(
    peak: Tile,
    total: Tile,
    value: Tile,
    use_fast_math: tl.constexpr,
    strict_signed_zero: tl.constexpr = False,
) -> tuple:
    top = maximum(peak, value)
    kept = total * _rescaling(peak, top, use_fast_math)
    return top, kept + _rescaling(value, top, use_fast_math)


@triton.jit
def online_softmax_reduce(
    peak: Tile,
    total: Tile,
    dim: tl.constexpr,
    use_fast_math: tl.constexpr,
    strict_signed_zero: tl.constexpr = False,
) -> tuple:
    top = max2(peak, dim)
    return top, tl.sum(total * _rescaling(peak, tl.expand_dims(top, dim), use_fast_math), dim)


@triton.jit
def select_one(x: Tile, mask: Tile, dim: tl.constexpr, keep_dims: tl.constexpr = False) -> Tile:
    return tl.sum(tl.where(mask, x, 0), dim, keep_dims).to(x.dtype)


@triton.jit
def device_assert_then(cond: Tile, msg: tl.constexpr, r: Tile) -> Tile:
    tl.device_assert(cond, msg)
    return r
