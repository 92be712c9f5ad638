"""Reductions, scans and small helpers. They run while a kernel compiles, and emit its ops."""

from __future__ import annotations

from _interpreter import lazy_exports

from . import core
from .core import _constant, _describe, _fail, _resolve_axis, _warn, builtin, tensor


@builtin
def _log2(i: int) -> int:
    """Private in Triton, but libraries that bring their own sorting networks call it."""
    return (int(i) | 1).bit_length() - 1


@builtin
def cdiv(x: tensor | int, div: tensor | int) -> tensor:
    """Divides, rounding up. Like any jit function, it gives a run-time value."""
    return core._returned((x + (div - 1)) // div)


@builtin
def ravel(x: tensor, can_reorder: bool = False) -> tensor:
    return core.reshape(x, core.to_tensor(x).numel)


@builtin
def interleave(a: tensor, b: tensor) -> tensor:
    pairs = core.join(a, b)
    if len(pairs.shape) == 1:
        return pairs
    *leading, length, _ = pairs.shape
    return core.reshape(pairs, *leading, 2 * length)


@builtin
def swizzle2d(i: tensor, j: tensor, size_i: tensor, size_j: tensor, size_g: tensor) -> tuple:
    """Renumbers a row-major grid so that it goes down each band of `size_g` rows by columns."""
    position = i * size_j + j
    band_size = size_g * size_j
    top = position // band_size * size_g
    height = core.minimum(size_i - top, size_g)
    within = position % band_size
    return top + within % height, within // height


def lane_indices(x: tensor, axis: int) -> tensor:
    """Each element's index along the axis, in a tile that broadcasts to the shape of `x`."""
    others = [other for other in range(len(x.shape)) if other != axis]
    return core.expand_dims(core.arange(0, x.shape[axis]), others)


def _without_bfloat16(x: tensor) -> tensor:
    return x.to(core.float32) if x.dtype.is_bf16() else x


def widened(x: tensor) -> tensor:
    """In the type of its `max`."""
    if x.dtype.is_ptr() or x.dtype.primitive_bitwidth >= 32:
        return x
    return x.to(core.float32 if x.dtype.is_floating() else core.int32)


def _as_summands(x: tensor, dtype: core.dtype | None) -> tensor:
    if dtype is None and x.dtype.is_int() and x.dtype.int_bitwidth < 32:
        dtype = core.get_int_dtype(32, x.dtype.is_int_signed())
    return x if dtype is None else x.to(dtype)


def _integers(name: str, x: tensor) -> tensor:
    if not core.to_tensor(x).dtype.is_int():
        _fail(f"tl.{name} needs integers, but got {_describe(x)}", "convert it with `.to(...)`", x)
    return x


def _extreme_and_index(x: tensor, axis: int | None, keep_dims: bool, largest: bool) -> tuple:
    if axis is None:
        _fail("the index of an extreme needs an `axis`", "for all axes, use `tl.ravel(x)` and 0")
    x = _without_bfloat16(core.to_tensor(x))
    axis = _resolve_axis(x, axis)

    def better(a: tensor, a_index: tensor, b: tensor, b_index: tensor) -> tuple:
        a_wins = (a > b if largest else a < b) | ((a == b) & (a_index < b_index))
        return core.where(a_wins, a, b), core.where(a_wins, a_index, b_index)

    indices = core.broadcast_to(lane_indices(x, axis), x.shape)
    return core.reduce((x, indices), axis, better, keep_dims)


def _reject_second_operand(name: str, axis: object) -> None:
    """An integer scalar may well be meant as an axis, so `reduce` judges that."""
    is_data = isinstance(axis, tensor) and (len(axis.shape) > 0 or axis.dtype.is_floating())
    if is_data or isinstance(axis, float):
        _fail(
            f"tl.{name} reduces one tile along an axis, but got {_describe(axis)} as the axis",
            f"to compare two values element by element, write `tl.{name}imum(a, b)`",
            axis,
        )


# Ties always go to the lowest index, which is also a valid answer without `tie_break_left`.


@builtin
def max(
    input: tensor,
    axis: int | None = None,
    return_indices: bool = False,
    return_indices_tie_break_left: bool = True,
    keep_dims: bool = False,
) -> tensor | tuple:
    _reject_second_operand("max", axis)
    if _constant(return_indices, "`return_indices` of `max`"):
        return _extreme_and_index(input, axis, keep_dims, largest=True)
    return core.reduce(widened(core.to_tensor(input)), axis, core.maximum, keep_dims)


@builtin
def min(
    input: tensor,
    axis: int | None = None,
    return_indices: bool = False,
    return_indices_tie_break_left: bool = True,
    keep_dims: bool = False,
) -> tensor | tuple:
    _reject_second_operand("min", axis)
    if _constant(return_indices, "`return_indices` of `min`"):
        return _extreme_and_index(input, axis, keep_dims, largest=False)
    return core.reduce(widened(core.to_tensor(input)), axis, core.minimum, keep_dims)


@builtin
def argmax(
    input: tensor, axis: int, tie_break_left: bool = True, keep_dims: bool = False
) -> tensor:
    return _extreme_and_index(input, axis, keep_dims, largest=True)[1]


@builtin
def argmin(
    input: tensor, axis: int, tie_break_left: bool = True, keep_dims: bool = False
) -> tensor:
    return _extreme_and_index(input, axis, keep_dims, largest=False)[1]


@builtin
def sum(
    input: tensor, axis: int | None = None, keep_dims: bool = False, dtype: core.dtype | None = None
) -> tensor:
    return core.reduce(_as_summands(core.to_tensor(input), dtype), axis, core.add, keep_dims)


@builtin
def xor_sum(input: tensor, axis: int | None = None, keep_dims: bool = False) -> tensor:
    return core.reduce(_integers("xor_sum", input), axis, lambda a, b: a ^ b, keep_dims)


@builtin
def reduce_or(input: tensor, axis: int | None, keep_dims: bool = False) -> tensor:
    return core.reduce(_integers("reduce_or", input), axis, lambda a, b: a | b, keep_dims)


@builtin
def cumsum(
    input: tensor, axis: int = 0, reverse: bool = False, dtype: core.dtype | None = None
) -> tensor:
    summands = _as_summands(_without_bfloat16(core.to_tensor(input)), dtype)
    return core.associative_scan(summands, axis, core.add, reverse)


@builtin
def cumprod(input: tensor, axis: int = 0, reverse: bool = False) -> tensor:
    return core.associative_scan(_without_bfloat16(core.to_tensor(input)), axis, core.mul, reverse)


@builtin
def softmax(
    x: tensor, dim: int | None = None, keep_dims: bool = False, ieee_rounding: bool = False
) -> tensor:
    axis = _resolve_axis(x, 0 if dim is None else dim)
    if not keep_dims and any(size > 1 for size in x.shape[:axis]):
        _warn(
            f"tl.softmax along axis {axis} lines its maxima and sums up with the wrong axes",
            "pass `keep_dims=True`",
        )
    powers = core.exp(x - max(x, axis, keep_dims=keep_dims))
    return core.fdiv(powers, sum(powers, axis, keep_dims), ieee_rounding)


@builtin
def cat(input: tensor, other: tensor, can_reorder: bool = False, dim: int = 0) -> tensor:
    if can_reorder:
        return core._cat_in_any_order(input, other)
    _warn(
        "tl.cat without `can_reorder=True` needs a newer Triton than 3.6",
        "to keep the order of 1-D tiles there, write `tl.ravel(tl.trans(tl.join(a, b)))`",
    )
    axis, pairs = _resolve_axis(input, dim), core.join(input, other)
    shape = list(input.shape)
    order = [*range(axis), len(shape), *range(axis, len(shape))]
    shape[axis] *= 2
    return core.reshape(core.permute(pairs, order), shape)


# Triton defines these here too, and libraries import them from here.
__getattr__ = lazy_exports(
    globals(),
    {
        "triton.language.core": "sigmoid zeros zeros_like",
        "triton.language._sorting": "bitonic_merge flip sort topk",
    },
)
