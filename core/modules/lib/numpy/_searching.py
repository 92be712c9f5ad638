"""Sorting, searching and selecting."""

from __future__ import annotations

import numpy as np
import torch
from numpy._array import _from_tensor, ndarray
from numpy._conversion import check_axis, flat_or_along, promoted, result, shape_of, tensor_of
from numpy._ufuncs import check_broadcast

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def where(condition: Any, *choices: Any) -> ndarray | tuple[ndarray, ...]:
    if not choices:
        return nonzero(condition)
    if len(choices) != 2:
        raise ValueError("either both or neither of x and y should be given")
    tensors = tensor_of(condition, bool), *promoted(*choices)
    check_broadcast(*tensors)
    return _from_tensor(torch.where(*tensors))


def argwhere(a: Any) -> ndarray:
    return _from_tensor(tensor_of(a).nonzero())


def nonzero(a: Any) -> tuple[ndarray, ...]:
    return tuple(argwhere(a).T)


def flatnonzero(a: Any) -> ndarray:
    return nonzero(np.ravel(a))[0]


def take(a: Any, indices: Any, axis: int | None = None) -> Any:
    tensor, dim = flat_or_along(a, axis)
    return _from_tensor(tensor)[(slice(None),) * dim + (np.asarray(indices, int),)].copy()


def _along_axis(shape: tuple[int, ...], indices: Any, axis: int) -> tuple[Any, ...]:
    key = list(ix_(*map(np.arange, shape)))
    key[check_axis(axis, len(shape))] = indices
    return tuple(key)


def take_along_axis(arr: ndarray, indices: ndarray, axis: int = -1) -> ndarray:
    return arr[_along_axis(arr.shape, indices, axis)]


def put_along_axis(arr: ndarray, indices: ndarray, values: Any, axis: int) -> None:
    arr[_along_axis(arr.shape, indices, axis)] = values


def ix_(*args: Any) -> tuple[ndarray, ...]:
    picks = [flatnonzero(x) if np.asarray(x).dtype == bool else np.asarray(x, int) for x in args]
    return tuple(
        pick.reshape([-1 if dim == own else 1 for dim in range(len(args))])
        for own, pick in enumerate(picks)
    )


def unravel_index(indices: Any, shape: Any) -> tuple[Any, ...]:
    places, sizes = tensor_of(indices), torch.Size(shape_of(shape))
    if ((places < 0) | (places >= sizes.numel())).any():
        raise ValueError(f"an index is out of bounds for array with size {sizes.numel()}")
    return tuple(map(result, torch.unravel_index(places, sizes)))


def tril_indices(n: int, k: int = 0, m: int | None = None) -> tuple[ndarray, ...]:
    return nonzero(np.tri(n, m, k))


def triu_indices(n: int, k: int = 0, m: int | None = None) -> tuple[ndarray, ...]:
    return nonzero(~np.tri(n, m, k - 1, bool))


def sort(a: Any, axis: int | None = -1, kind: str | None = None, *, stable: bool = True) -> ndarray:
    tensor, dim = flat_or_along(a, axis)
    return _from_tensor(tensor.sort(dim).values)


def argsort(
    a: Any, axis: int | None = -1, kind: str | None = None, *, stable: bool = True
) -> ndarray:
    """Every kind of sort is stable here."""
    tensor, dim = flat_or_along(a, axis)
    return _from_tensor(tensor.argsort(dim, stable=True).contiguous())


def searchsorted(a: Any, v: Any, side: str = "left") -> Any:
    if side not in ("left", "right"):
        raise ValueError("search side must be one of 'left' or 'right'")
    known, values = promoted(np.asarray(a), np.asarray(v))
    return result(torch.searchsorted(known, values.reshape(-1), side=side).view(values.shape))


def unique(
    ar: Any,
    return_index: bool = False,
    return_inverse: bool = False,
    return_counts: bool = False,
    axis: int | None = None,
) -> Any:
    values, inverse, counts = tensor_of(ar).unique(True, True, True, axis)
    if axis is None and (spare_nans := values.isnan().sum().item() - 1) > 0:
        values = values[:-spare_nans]
        inverse = inverse.clamp(max=len(values) - 1)
        counts = inverse.reshape(-1).bincount()
    firsts = inverse.reshape(-1).argsort(stable=True)[counts.cumsum(0) - counts]
    wanted = zip((firsts, inverse, counts), (return_index, return_inverse, return_counts))
    extras = [_from_tensor(tensor) for tensor, is_wanted in wanted if is_wanted]
    return (_from_tensor(values), *extras) if extras else _from_tensor(values)


def isin(element: Any, test_elements: Any, *, invert: bool = False) -> ndarray:
    tensors = promoted(np.asarray(element), np.asarray(test_elements))
    return _from_tensor(torch.isin(*tensors, invert=invert))
