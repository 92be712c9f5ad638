"""Indexing, where NumPy's differs from torch's."""

from __future__ import annotations

import operator

import numpy as np
import torch
from numpy._conversion import result, tensor_of
from torch import Tensor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _as_index(item: Any) -> Any:
    if item is None or item is ... or isinstance(item, (int, slice)):
        return item
    if isinstance(item, np.integer):
        return operator.index(item)
    tensor = tensor_of(item)
    if tensor.dtype.is_floating_point and tensor.numel():
        raise IndexError("arrays used as indices must be of integer (or boolean) type")
    return tensor if tensor.dtype == torch.bool else tensor.long()


def _dimensions_taken(item: Any) -> int:
    if isinstance(item, Tensor) and item.dtype == torch.bool:
        return item.ndim
    return 0 if item is None or item is ... or isinstance(item, bool) else 1


def _prepare(tensor: Tensor, key: Any) -> tuple[Tensor, tuple[Any, ...], list[int]]:
    """A view, the dimensions in which to flip it, and the subscript that is then left to apply."""
    items = [_as_index(item) for item in (key if isinstance(key, tuple) else (key,))]
    widths = [_dimensions_taken(item) for item in items]
    if sum(widths) > tensor.ndim:
        raise IndexError(f"too many indices: the array is {tensor.ndim}-dimensional")
    has_arrays = any(isinstance(item, Tensor) and item.ndim for item in items)
    dim, flipped = 0, []
    for position, item in enumerate(items):
        if isinstance(item, slice) and item.step is not None and item.step < 0:
            places = range(tensor.shape[dim])[item][::-1]
            forwards = slice(places.start, places.stop, places.step) if places else slice(0)
            tensor, items[position] = tensor[(slice(None),) * dim + (forwards,)], slice(None)
            flipped.append(dim)
        elif has_arrays and type(item) is int:
            # Beside an array, an integer counts as one too, which decides where the result goes.
            items[position] = tensor_of([item])
        dim += tensor.ndim - sum(widths) if item is ... else widths[position]
    return tensor, tuple(items), flipped


def read(array: np.ndarray, key: Any) -> Any:
    tensor, items, flipped = (
        (array._tensor, (key,), ()) if type(key) is int else _prepare(array._tensor, key)
    )
    values = (tensor.flip(flipped) if flipped else tensor)[items]
    if not values.ndim and not any(item is ... for item in items):
        return result(values.clone())
    view = array._view(values)
    if flipped and not any(isinstance(item, Tensor) for item in items):
        view._is_reversed = True
    return view


def write(tensor: Tensor, key: Any, values: Tensor) -> None:
    tensor, items, flipped = _prepare(tensor, key)
    target = tensor.flip(flipped) if flipped else tensor
    try:
        # The values may overlap their destination.
        target[items] = values.clone()
    except RuntimeError as mismatch:
        raise ValueError(f"could not broadcast the assigned values: {mismatch}") from None
    if flipped:
        tensor.copy_(target.flip(flipped))
