"""Reshaping, joining, splitting and padding."""

from __future__ import annotations

import _interpreter
import numpy as np
import torch
from numpy._array import _from_tensor, ndarray
from numpy._conversion import axes_of, check_axis, flat_or_along, promoted, shape_of, tensor_of
from torch import Tensor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence
    from typing import Any


def _viewed(a: Any, change: Callable[[Tensor], Tensor]) -> ndarray:
    array = np.asarray(a)
    try:
        return array._view(change(array._tensor))
    except RuntimeError as mismatch:
        raise ValueError(str(mismatch)) from None


def shape(a: Any) -> tuple[int, ...]:
    return np.asarray(a).shape


def ndim(a: Any) -> int:
    return np.asarray(a).ndim


def size(a: Any, axis: int | None = None) -> int:
    return np.asarray(a).size if axis is None else shape(a)[axis]


def isscalar(element: Any) -> bool:
    return isinstance(element, (np.generic, int, float, str, bytes))


def reshape(a: Any, shape: Any, order: str = "C") -> ndarray:
    if order == "F":
        return reshape(transpose(a), shape_of(shape)[::-1]).T
    if order != "C":
        _interpreter.reject(f"reshaping in the order {order!r}")
    return _viewed(a, lambda x: x.reshape(shape_of(shape)))


def ravel(a: Any, order: str = "C") -> ndarray:
    return _viewed(reshape(a, -1, order), Tensor.contiguous)


def transpose(a: Any, axes: Any = None) -> ndarray:
    return _viewed(a, lambda x: x.permute(axes_of(axes, x.ndim)[:: -1 if axes is None else 1]))


permute_dims = transpose


def swapaxes(a: Any, axis1: int, axis2: int) -> ndarray:
    return _viewed(a, lambda x: x.transpose(axis1, axis2))


def moveaxis(a: Any, source: Any, destination: Any) -> ndarray:
    return _viewed(a, lambda x: x.movedim(shape_of(source), shape_of(destination)))


def expand_dims(a: Any, axis: Any) -> ndarray:
    rank = ndim(a) + len(shape_of(axis))
    new = axes_of(axis, rank)
    return _viewed(
        a, lambda x: x[tuple(None if dim in new else slice(None) for dim in range(rank))]
    )


def squeeze(a: Any, axis: Any = None) -> ndarray:
    sizes = shape(a)
    axes = axes_of(axis, len(sizes))
    if axis is not None and any(sizes[dim] != 1 for dim in axes):
        raise ValueError("cannot select an axis to squeeze out which has size not equal to one")
    return reshape(a, [size for dim, size in enumerate(sizes) if size != 1 or dim not in axes])


def broadcast_to(array: Any, shape: Any) -> ndarray:
    return _viewed(array, lambda x: x.expand(shape_of(shape)))


def broadcast_shapes(*args: Any) -> tuple[int, ...]:
    return tuple(torch.broadcast_shapes(*map(shape_of, args)))


def broadcast_arrays(*args: Any) -> tuple[ndarray, ...]:
    common = broadcast_shapes(*map(shape, args))
    return tuple(broadcast_to(array, common) for array in args)


def atleast_1d(a: Any) -> ndarray:
    return _viewed(a, torch.atleast_1d)


def atleast_2d(a: Any) -> ndarray:
    return _viewed(a, torch.atleast_2d)


def diagonal(a: Any, offset: int = 0, axis1: int = 0, axis2: int = 1) -> ndarray:
    return _viewed(a, lambda x: x.diagonal(offset, axis1, axis2))


def diag(v: Any, k: int = 0) -> ndarray:
    return _viewed(v, lambda x: x.diag(k))


def fill_diagonal(a: ndarray, val: Any) -> None:
    a[(np.arange(min(a.shape)),) * a.ndim] = val


def _as_matrix(x: Tensor) -> Tensor:
    return x.expand(len(x), -1) if x.ndim == 1 else x


def tril(m: Any, k: int = 0) -> ndarray:
    return _viewed(m, lambda x: _as_matrix(x).tril(k))


def triu(m: Any, k: int = 0) -> ndarray:
    return _viewed(m, lambda x: _as_matrix(x).triu(k))


def flip(m: Any, axis: Any = None) -> ndarray:
    axes = axes_of(axis, ndim(m))
    return np.asarray(m)[tuple(slice(None, None, -1 if d in axes else 1) for d in range(ndim(m)))]


def flipud(m: Any) -> ndarray:
    return flip(m, 0)


def fliplr(m: Any) -> ndarray:
    return flip(m, 1)


def roll(a: Any, shift: Any, axis: Any = None) -> ndarray:
    if axis is None:
        return roll(ravel(a), shift, 0).reshape(shape(a))
    shifts, axes = map(shape_of, broadcast_arrays(shift, axis))
    return _viewed(a, lambda x: x.roll(shifts, axes))


def tile(A: Any, reps: Any) -> ndarray:
    return _viewed(A, lambda x: x.tile(shape_of(reps)))


def repeat(a: Any, repeats: Any, axis: int | None = None) -> ndarray:
    tensor, dim = flat_or_along(a, axis)
    return _from_tensor(tensor.repeat_interleave(tensor_of(repeats, int), dim))


def _joined(join: Callable[..., Tensor], arrays: Sequence[Any], *options: Any) -> ndarray:
    if not len(arrays):
        raise ValueError("need at least one array to join")
    try:
        return _from_tensor(join(promoted(*map(np.asarray, arrays)), *options))
    except RuntimeError as mismatch:
        raise ValueError(str(mismatch)) from None


def concatenate(arrays: Sequence[Any], axis: int | None = 0, *, dtype: Any = None) -> ndarray:
    parts = list(map(ravel, arrays)) if axis is None else arrays
    return np.asarray(_joined(torch.cat, parts, axis or 0), dtype)


concat = concatenate


def stack(arrays: Sequence[Any], axis: int = 0, *, dtype: Any = None) -> ndarray:
    return np.asarray(_joined(torch.stack, arrays, axis), dtype)


def hstack(tup: Sequence[Any]) -> ndarray:
    return _joined(torch.hstack, tup)


def vstack(tup: Sequence[Any]) -> ndarray:
    return _joined(torch.vstack, tup)


def dstack(tup: Sequence[Any]) -> ndarray:
    return _joined(torch.dstack, tup)


def column_stack(tup: Sequence[Any]) -> ndarray:
    return _joined(torch.column_stack, tup)


def append(arr: Any, values: Any, axis: int | None = None) -> ndarray:
    return concatenate((arr, values), axis)


def delete(arr: Any, obj: Any, axis: int | None = None) -> ndarray:
    kept = np.ones(size(arr, axis), bool)
    kept[obj] = False
    return np.take(arr, np.flatnonzero(kept), axis)


def array_split(ary: Any, indices_or_sections: Any, axis: int = 0) -> list[ndarray]:
    array, cuts = np.asarray(ary), np.asarray(indices_or_sections).tolist()
    return list(map(array._view, array._tensor.tensor_split(cuts, check_axis(axis, array.ndim))))


def split(ary: Any, indices_or_sections: Any, axis: int = 0) -> list[ndarray]:
    if not ndim(indices_or_sections) and size(ary, axis) % indices_or_sections:
        raise ValueError("array split does not result in an equal division")
    return array_split(ary, indices_or_sections, axis)


def _padding_sources(places: ndarray, size: int, mode: str) -> ndarray:
    if mode in ("constant", "edge") or size == 1:
        return places.clip(0, size - 1)
    if mode == "wrap":
        return places % size
    if mode not in ("reflect", "symmetric"):
        _interpreter.reject(f"padding in the mode {mode!r}")
    period = 2 * size - 2 * (mode == "reflect")
    return np.minimum(places % period, period - (mode == "symmetric") - places % period)


def pad(array: Any, pad_width: Any, mode: str = "constant", *, constant_values: Any = 0) -> ndarray:
    padded = np.array(array)
    widths, fillers = (broadcast_to(x, (padded.ndim, 2)) for x in (pad_width, constant_values))
    if (widths < 0).any():
        raise ValueError("index can't contain negative values")
    for dim, (before, after) in enumerate(widths.tolist()):
        size = padded.shape[dim]
        padded = padded.take(_padding_sources(np.arange(-before, size + after), size, mode), dim)
        if mode == "constant":
            rows = moveaxis(padded, dim, 0)
            rows[:before], rows[before + size :] = fillers[dim]
    return padded


def ndindex(*shape: Any) -> Iterator[tuple[int, ...]]:
    import itertools

    return itertools.product(*map(range, shape_of(shape[0] if len(shape) == 1 else shape)))


def ndenumerate(arr: Any) -> Iterator[tuple[tuple[int, ...], Any]]:
    return zip(ndindex(shape(arr)), ravel(arr))
