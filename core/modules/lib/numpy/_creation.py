"""Making arrays."""

from __future__ import annotations

import math

import numpy as np
import torch
from numpy._array import _from_tensor, ndarray, shares_storage
from numpy._conversion import shape_of, tensor_of
from numpy._dtypes import in_torch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any


def _laid_out(tensor: torch.Tensor, order: str | None) -> torch.Tensor:
    if order == "F":
        backwards = list(range(tensor.ndim))[::-1]
        return tensor.permute(backwards).contiguous().permute(backwards)
    return tensor.contiguous() if order == "C" else tensor


def array(
    object: Any,
    dtype: Any = None,
    *,
    copy: bool | None = True,
    order: str | None = "K",
    ndmin: int = 0,
) -> ndarray:
    tensor = _laid_out(tensor_of(object, dtype), order)
    if copy or isinstance(object, np.generic):
        tensor = tensor.clone()
    if tensor.ndim < ndmin:
        tensor = tensor[(None,) * (ndmin - tensor.ndim)]
    if isinstance(object, ndarray):
        return object if tensor is object._tensor else object._view(tensor)
    return _from_tensor(tensor)


def asarray(
    a: Any, dtype: Any = None, order: str | None = None, *, copy: bool | None = None
) -> ndarray:
    return array(a, dtype, copy=copy, order=order)


asanyarray = asarray


def ascontiguousarray(a: Any, dtype: Any = None) -> ndarray:
    return array(a, dtype, copy=getattr(a, "_is_reversed", None), order="C", ndmin=1)


def asfortranarray(a: Any, dtype: Any = None) -> ndarray:
    return array(a, dtype, copy=None, order="F", ndmin=1)


def copy(a: Any, order: str = "K") -> ndarray:
    return array(a, order=order)


def copyto(dst: ndarray, src: Any) -> None:
    if not np.can_cast(kind := np.result_type(dst, src), dst.dtype, "same_kind"):
        raise TypeError(f"Cannot cast {kind!r} to {dst.dtype!r} according to the rule 'same_kind'")
    dst[...] = src


def shares_memory(a: ndarray, b: ndarray) -> bool:
    def places(array: ndarray) -> torch.Tensor:
        tensor, size = array._tensor, array.itemsize
        memory = torch.arange(tensor.untyped_storage().nbytes(), device="cpu")
        return memory.as_strided(
            (*array.shape, size), (*array.strides, 1), tensor.storage_offset() * size
        )

    return shares_storage(a._tensor, b._tensor) and bool(torch.isin(places(a), places(b)).any())


def zeros(shape: Any, dtype: Any = float, order: str = "C") -> ndarray:
    sizes = shape_of(shape)
    if any(size < 0 for size in sizes):
        raise ValueError("negative dimensions are not allowed")
    return _from_tensor(_laid_out(torch.zeros(sizes, dtype=in_torch(dtype), device="cpu"), order))


empty = zeros


def _filled(blank: ndarray, value: Any) -> ndarray:
    """A Python integer has to fit. Anything else is cast."""
    blank[...] = value if type(value) is int else asarray(value)
    return blank


def full(shape: Any, fill_value: Any, dtype: Any = None, order: str = "C") -> ndarray:
    blank = zeros(shape, asarray(fill_value).dtype if dtype is None else dtype, order)
    return _filled(blank, fill_value)


def ones(shape: Any, dtype: Any = float, order: str = "C") -> ndarray:
    return full(shape, 1, np.dtype(dtype), order)


def full_like(a: Any, fill_value: Any, dtype: Any = None, *, shape: Any = None) -> ndarray:
    model = asarray(a)
    if shape is not None:
        return full(shape, fill_value, dtype or model.dtype)
    blank = torch.zeros_like(model._tensor, dtype=in_torch(dtype or model.dtype))
    return _filled(_from_tensor(blank), fill_value)


def zeros_like(a: Any, dtype: Any = None, *, shape: Any = None) -> ndarray:
    return full_like(a, 0, dtype, shape=shape)


empty_like = zeros_like


def ones_like(a: Any, dtype: Any = None, *, shape: Any = None) -> ndarray:
    return full_like(a, 1, dtype, shape=shape)


def arange(start: Any = None, stop: Any = None, step: Any = 1, dtype: Any = None) -> ndarray:
    bounds = (0, start, step) if stop is None else (start or 0, stop, step)
    start, stop, step = (asarray(bound).item() for bound in bounds)
    is_exact = not any(isinstance(bound, float) for bound in (start, stop, step))
    count = len(range(start, stop, step)) if is_exact else max(math.ceil((stop - start) / step), 0)
    places = torch.arange(count, dtype=torch.int64 if is_exact else torch.float64, device="cpu")
    values = places * ((start + step) - start) + start
    return _from_tensor(values if dtype is None else values.to(in_torch(dtype)))


def linspace(
    start: float,
    stop: float,
    num: int = 50,
    endpoint: bool = True,
    retstep: bool = False,
    dtype: Any = None,
) -> ndarray | tuple[ndarray, float]:
    if num < 0:
        raise ValueError(f"Number of samples, {num}, must be non-negative.")
    kind = np.result_type(start, stop, 1.0)
    step = np.subtract(stop, start, dtype=kind) / max(num - endpoint, 1)
    values = np.multiply.outer(arange(num, dtype=kind), step) + start
    if endpoint and num > 1:
        values[-1] = stop
    if dtype is not None:
        values = (values if np.dtype(dtype).kind == "f" else np.floor(values)).astype(dtype)
    return (values, step) if retstep else values


def logspace(
    start: float,
    stop: float,
    num: int = 50,
    endpoint: bool = True,
    base: float = 10.0,
    dtype: Any = None,
) -> ndarray:
    return asarray(np.power(base, linspace(start, stop, num, endpoint)), dtype)


def _diagonal_numbers(rows: int, columns: int | None) -> ndarray:
    return arange(rows if columns is None else columns) - arange(rows)[:, None]


def eye(N: int, M: int | None = None, k: int = 0, dtype: Any = float) -> ndarray:
    return (_diagonal_numbers(N, M) == k).astype(dtype)


def identity(n: int, dtype: Any = float) -> ndarray:
    return eye(n, dtype=dtype)


def tri(N: int, M: int | None = None, k: int = 0, dtype: Any = float) -> ndarray:
    return (_diagonal_numbers(N, M) <= k).astype(dtype)


def meshgrid(*xi: Any, indexing: str = "xy") -> tuple[ndarray, ...]:
    places = torch.meshgrid(*(tensor_of(arange(np.size(x))) for x in xi), indexing=indexing)
    return tuple(np.ravel(x)[_from_tensor(place)] for x, place in zip(xi, places))


def indices(dimensions: Any, dtype: Any = int) -> ndarray:
    return array(meshgrid(*map(arange, dimensions), indexing="ij"), dtype)


def fromfunction(function: Callable[..., Any], shape: Any, *, dtype: Any = float) -> Any:
    return function(*indices(shape, dtype))


def fromiter(iter: Iterable[Any], dtype: Any, count: int = -1) -> ndarray:
    return array(list(iter) if count < 0 else [item for _, item in zip(range(count), iter)], dtype)


def frombuffer(buffer: bytes, dtype: Any = float, count: int = -1, offset: int = 0) -> ndarray:
    return _from_tensor(torch.frombuffer(buffer, dtype=in_torch(dtype), count=count, offset=offset))
