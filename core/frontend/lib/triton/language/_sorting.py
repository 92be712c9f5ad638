"""Reordering a tile along an axis, by gathers."""

from __future__ import annotations

from . import core
from .core import _constant, _describe, _fail, _resolve_axis, builtin, tensor
from .standard import lane_indices, widened


def _take(x: tensor, indices: tensor, axis: int) -> tensor:
    shape = list(x.shape)
    shape[axis] = indices.shape[axis]
    return core.gather(x, core.broadcast_to(indices, shape), axis)


def _last_axis(name: str, x: tensor, dim: int | None) -> int:
    last = _resolve_axis(x, -1)
    if _constant(dim, f"`dim` of `{name}`") not in (None, last):
        _fail(
            f"tl.{name} works only along the last axis of {_describe(x)}, but `dim` is {dim}",
            f"leave `dim` out or write `dim={last}`; bring another axis there with `tl.permute`",
            dim,
        )
    return last


def _merge_runs(x: tensor, axis: int, length: int, descending: bool) -> tensor:
    """Sorts each bitonic run of that length. Neighbouring runs go in opposite directions."""
    lanes = lane_indices(x, axis)
    falls = ((lanes & length) != 0) ^ bool(descending)
    distance = length // 2
    while distance:
        partner = _take(x, lanes ^ distance, axis)
        wants_larger = ((lanes & distance) != 0) ^ falls
        x = core.where(core.where(wants_larger, partner > x, partner < x), partner, x)
        distance //= 2
    return x


def _sorted(x: tensor, axis: int, descending: bool) -> tensor:
    for level in range(1, x.shape[axis].bit_length()):
        x = _merge_runs(x, axis, 1 << level, descending)
    return x


@builtin
def sort(x: tensor, dim: int | None = None, descending: bool = False) -> tensor:
    return _sorted(x, _last_axis("sort", x, dim), descending)


@builtin
def bitonic_merge(x: tensor, dim: int | None = None, descending: bool = False) -> tensor:
    axis = _last_axis("bitonic_merge", x, dim)
    return _merge_runs(x, axis, x.shape[axis], descending)


@builtin
def topk(x: tensor, k: int, dim: int | None = None, descending: bool | None = None) -> tensor:
    if descending is not None:
        core._warn("`descending` of tl.topk needs a newer Triton than 3.6", "negate the values")
    axis = _last_axis("topk", x, dim)
    if not 1 <= _constant(k, "`k` of `topk`") <= x.shape[axis]:
        _fail(f"tl.topk cannot take {k} values from {_describe(x)}", "choose a smaller `k`", k)
    kept = 1 << (k.bit_length() - 1)
    if kept != k:
        core._warn(f"tl.topk gives {kept} values, not {k}", "make `k` a power of 2")
    ordered = _sorted(x, axis, descending is None or descending)
    if kept == x.shape[axis]:
        return ordered
    # Triton drops the rest with `max`, which widens narrow types.
    return widened(_take(ordered, core.expand_dims(core.arange(0, kept), [*range(axis)]), axis))


@builtin
def flip(x: tensor, dim: int | None = None) -> tensor:
    if dim is None:
        _fail("tl.flip needs its `dim`", "for the last axis, write `tl.flip(x, -1)`")
    axis = _resolve_axis(x, dim)
    return _take(x, x.shape[axis] - 1 - lane_indices(x, axis), axis)
