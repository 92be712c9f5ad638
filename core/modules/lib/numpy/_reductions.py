"""Reductions, scans and statistics."""

from __future__ import annotations

import math

import numpy as np
import torch
from numpy._conversion import axes_of, flat_or_along, floating, result, tensor_of
from numpy._dtypes import dtype_of, in_torch
from torch import Tensor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Axes = int | tuple[int, ...] | None


def _reduce(
    tensor: Tensor, axis: Axes, keepdims: bool, out: Any, reduce_last: Callable[[Tensor], Tensor]
) -> Any:
    """Merges the axes into one last dimension, which `reduce_last` takes away."""
    axes = axes_of(axis, tensor.ndim)
    kept = [dim for dim in range(tensor.ndim) if dim not in axes]
    count = math.prod(tensor.shape[dim] for dim in axes)
    values = reduce_last(
        tensor.permute(kept + axes).reshape(*(tensor.shape[d] for d in kept), count)
    )
    if keepdims:
        sizes = [1 if dim in axes else size for dim, size in enumerate(tensor.shape)]
        values = values.reshape([*values.shape[: values.ndim - len(kept)], *sizes])
    return result(values, out)


def _total_type(tensor: Tensor, dtype: Any) -> torch.dtype:
    if dtype is not None:
        return in_torch(dtype)
    return {"f": tensor.dtype, "u": torch.uint64}.get(dtype_of(tensor).kind, torch.int64)


def _total(name: str) -> Callable[..., Any]:
    def total(
        a: Any, axis: Axes = None, dtype: Any = None, out: Any = None, keepdims: bool = False
    ) -> Any:
        tensor = tensor_of(a)
        kind = _total_type(tensor, dtype)
        return _reduce(tensor, axis, keepdims, out, lambda x: getattr(x, name)(-1, dtype=kind))

    return total


def _running_total(name: str) -> Callable[..., Any]:
    def running_total(a: Any, axis: int | None = None, dtype: Any = None, out: Any = None) -> Any:
        tensor, dim = flat_or_along(a, axis)
        return result(getattr(tensor, name)(dim, dtype=_total_type(tensor, dtype)), out)

    return running_total


def _summary(reduce_last: Callable[[Tensor], Tensor]) -> Callable[..., Any]:
    def summary(a: Any, axis: Axes = None, out: Any = None, keepdims: bool = False) -> Any:
        return _reduce(tensor_of(a), axis, keepdims, out, reduce_last)

    return summary


def _filled(tensor: Tensor) -> Tensor:
    if not tensor.shape[-1]:
        raise ValueError("zero-size array to a reduction operation which has no identity")
    return tensor


def _ordered(tensor: Tensor) -> Tensor:
    return _filled(tensor.byte() if tensor.dtype == torch.bool else tensor)


def _greatest_number(tensor: Tensor) -> Tensor:
    if not tensor.dtype.is_floating_point:
        return _filled(tensor).amax(-1)
    is_nan = _filled(tensor).isnan()
    return tensor.masked_fill(is_nan, -math.inf).amax(-1).masked_fill(is_nan.all(-1), math.nan)


def _middle(tensor: Tensor) -> Tensor:
    count = tensor.shape[-1]
    middle = floating(tensor).sort().values[..., (count - 1) // 2 : count // 2 + 1]
    return middle.mean(-1).masked_fill(tensor.isnan().any(-1), math.nan)


sum, prod, nansum = _total("sum"), _total("prod"), _total("nansum")
cumsum, cumprod = _running_total("cumsum"), _running_total("cumprod")
max = amax = _summary(lambda x: _filled(x).amax(-1))
min = amin = _summary(lambda x: _filled(x).amin(-1))
argmax = _summary(lambda x: _ordered(x).argmax(-1))
argmin = _summary(lambda x: _ordered(x).argmin(-1))
nanmax = _summary(_greatest_number)
nanmin = _summary(lambda x: -_greatest_number(-x) if x.dtype.is_floating_point else x.amin(-1))
ptp = _summary(lambda x: _filled(x).amax(-1) - x.amin(-1))
all = _summary(lambda x: x.bool().all(-1))
any = _summary(lambda x: x.bool().any(-1))
nanmean = _summary(lambda x: floating(x).nanmean(-1))
median = _summary(_middle)


def count_nonzero(a: Any, axis: Axes = None, *, keepdims: bool = False) -> Any:
    return sum(np.not_equal(a, 0), axis, keepdims=keepdims)


def mean(
    a: Any, axis: Axes = None, dtype: Any = None, out: Any = None, keepdims: bool = False
) -> Any:
    return _reduce(floating(tensor_of(a, dtype)), axis, keepdims, out, lambda x: x.mean(-1))


def _spread(name: str) -> Callable[..., Any]:
    def spread(
        a: Any,
        axis: Axes = None,
        dtype: Any = None,
        out: Any = None,
        ddof: float = 0,
        keepdims: bool = False,
    ) -> Any:
        tensor = floating(tensor_of(a, dtype))
        return _reduce(tensor, axis, keepdims, out, lambda x: getattr(x, name)(-1, correction=ddof))

    return spread


var, std = _spread("var"), _spread("std")


def average(a: Any, axis: int | None = None, weights: Any = None) -> Any:
    if weights is None:
        return mean(a, axis)
    if np.shape(weights) != np.shape(a):
        a, axis = np.moveaxis(a, axis, -1), -1
    kind = np.result_type(result(floating(tensor_of(a))), np.asarray(weights))
    if not (total := sum(weights, axis, kind)).all():
        raise ZeroDivisionError("Weights sum to zero, can't be normalized")
    return sum(np.multiply(a, weights, dtype=kind), axis) / total


def _quantiles(tensor: Tensor, q: Any, method: str) -> Tensor:
    values = tensor.double().quantile(tensor_of(q, float), -1, interpolation=method)
    interpolates = method in ("linear", "midpoint")
    return values.to(floating(tensor).dtype if interpolates else tensor.dtype)


def quantile(
    a: Any, q: Any, axis: Axes = None, *, method: str = "linear", keepdims: bool = False
) -> Any:
    return _reduce(tensor_of(a), axis, keepdims, None, lambda x: _quantiles(x, q, method))


def percentile(a: Any, q: Any, axis: Axes = None, **options: Any) -> Any:
    return quantile(a, np.divide(q, 100), axis, **options)


def diff(a: Any, n: int = 1, axis: int = -1) -> np.ndarray:
    return result(tensor_of(a).diff(n, axis))


def trace(a: Any, offset: int = 0, axis1: int = 0, axis2: int = 1) -> Any:
    return sum(np.diagonal(a, offset, axis1, axis2), -1)


def bincount(x: Any, weights: Any = None, minlength: int = 0) -> np.ndarray:
    shares = None if weights is None else tensor_of(weights, float)
    return result(torch.bincount(tensor_of(x, int), shares, minlength))


def histogram(
    a: Any, bins: Any = 10, range: tuple[float, float] | None = None, *, weights: Any = None
) -> tuple[np.ndarray, np.ndarray]:
    values = np.ravel(a)
    if np.ndim(bins):
        edges = np.array(bins)
    else:
        low, high = range or ((values.min(), values.max()) if values.size else (0, 1))
        margin = 0.5 if low == high else 0.0
        kind = np.result_type(values, 1.0)
        edges = np.linspace(low - margin, high + margin, bins + 1, dtype=kind)
    if not (edges[1:] >= edges[:-1]).all():
        raise ValueError("the edges of the bins must be numbers that increase monotonically")
    inside = (values >= edges[0]) & (values <= edges[-1])
    places = np.searchsorted(edges[1:-1], values[inside], "right")
    shares = None if weights is None else np.ravel(weights)[inside]
    return bincount(places, shares, len(edges) - 1), edges
