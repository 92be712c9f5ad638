"""Sums, extremes, statistics and scans."""

from __future__ import annotations

import builtins
import math

import torch
from torch import _C, Tensor
from torch._composite import (
    Dims,
    along,
    before_write,
    float_type,
    labelled,
    require_float,
    sum_type,
    widened,
    without_dims,
    wrap_dim,
    wrap_dims,
)


def _reduce(name: str, input: Tensor, dim: Dims, keepdim: bool, dtype: torch.dtype) -> Tensor:
    dims = wrap_dims(input, dim)
    return without_dims(_C.reduce(name, input, dims, dtype), dims, keepdim)


def _count(input: Tensor, dim: Dims) -> int:
    return math.prod([input.shape[each] for each in wrap_dims(input, dim)])


def sum(
    input: Tensor, dim: Dims = None, keepdim: bool = False, *, dtype: torch.dtype = None
) -> Tensor:
    total = _reduce("sum", input, dim, keepdim, sum_type(input, dtype))
    return labelled(total, "SumBackward0" if dim is None else "SumBackward1")


def prod(
    input: Tensor, dim: Dims = None, keepdim: bool = False, *, dtype: torch.dtype = None
) -> Tensor:
    product = _reduce("prod", input, dim, keepdim, sum_type(input, dtype))
    return labelled(product, "ProdBackward0" if dim is None else "ProdBackward1")


def mean(
    input: Tensor, dim: Dims = None, keepdim: bool = False, *, dtype: torch.dtype = None
) -> Tensor:
    dtype = dtype or input.dtype
    if not dtype.is_floating_point:
        raise RuntimeError(
            "mean(): could not infer output dtype. Input dtype must be either a floating point or "
            f"complex dtype. Got: {_C.message_name(dtype)}"
        )
    dims, count = wrap_dims(input, dim), _count(input, dim)
    total = _C.reduce("sum", input.detach(), dims, torch.float32 if dtype.itemsize < 8 else dtype)
    average = without_dims(
        _C.tracked("mean", (total / count).to(dtype), input, count), dims, keepdim
    )
    return labelled(average, "MeanBackward0" if dim is None else "MeanBackward1")


def nansum(
    input: Tensor, dim: Dims = None, keepdim: bool = False, *, dtype: torch.dtype = None
) -> Tensor:
    return sum(input.masked_fill(input.isnan(), 0), dim, keepdim, dtype=dtype)


def nanmean(
    input: Tensor, dim: Dims = None, keepdim: bool = False, *, dtype: torch.dtype = None
) -> Tensor:
    return nansum(input, dim, keepdim, dtype=dtype) / sum(input == input, dim, keepdim)


def amax(input: Tensor, dim: Dims = None, keepdim: bool = False) -> Tensor:
    return labelled(_reduce("amax", input, dim, keepdim, input.dtype), "AmaxBackward0")


def amin(input: Tensor, dim: Dims = None, keepdim: bool = False) -> Tensor:
    return labelled(_reduce("amin", input, dim, keepdim, input.dtype), "AminBackward0")


def aminmax(input: Tensor, *, dim: Dims = None, keepdim: bool = False) -> tuple[Tensor, Tensor]:
    return torch.return_types.aminmax((amin(input, dim, keepdim), amax(input, dim, keepdim)))


def _truth(name: str, input: Tensor, dim: Dims, keepdim: bool) -> Tensor:
    verdict = _reduce(name, input, dim, keepdim, torch.bool)
    return verdict.byte() if input.dtype is torch.uint8 else verdict


def any(input: Tensor, dim: Dims = None, keepdim: bool = False) -> Tensor:
    return _truth("sum", input, dim, keepdim)


def all(input: Tensor, dim: Dims = None, keepdim: bool = False) -> Tensor:
    return _truth("prod", input, dim, keepdim)


def count_nonzero(input: Tensor, dim: Dims = None) -> Tensor:
    return sum(input.bool(), dim)


def _variance(
    input: Tensor, dim: Dims, unbiased: bool, keepdim: bool, correction: float | None
) -> Tensor:
    require_float(input, "var")
    if isinstance(dim, bool):
        dim, unbiased = None, dim
    freedom = _count(input, dim) - (int(unbiased) if correction is None else correction)
    x = widened(input)
    squares = x - mean(x, dim, True)
    squares *= squares
    return sum(squares, dim, keepdim) / builtins.max(freedom, 0)


def var(
    input: Tensor,
    dim: Dims = None,
    unbiased: bool = True,
    keepdim: bool = False,
    *,
    correction: float | None = None,
) -> Tensor:
    return labelled(
        _variance(input, dim, unbiased, keepdim, correction).to(input.dtype), "VarBackward0"
    )


def std(
    input: Tensor,
    dim: Dims = None,
    unbiased: bool = True,
    keepdim: bool = False,
    *,
    correction: float | None = None,
) -> Tensor:
    deviation = _root(_variance(input, dim, unbiased, keepdim, correction), 2)
    return labelled(deviation.to(input.dtype), "StdBackward0")


def var_mean(
    input: Tensor,
    dim: Dims = None,
    unbiased: bool = True,
    keepdim: bool = False,
    *,
    correction: float | None = None,
) -> tuple[Tensor, Tensor]:
    average = mean(input, None if isinstance(dim, bool) else dim, keepdim)
    return var(input, dim, unbiased, keepdim, correction=correction), average


def std_mean(input: Tensor, *arguments: object, **keywords: object) -> tuple[Tensor, Tensor]:
    return std(input, *arguments, **keywords), var_mean(input, *arguments, **keywords)[1]


def _root(total: Tensor, degree: float) -> Tensor:
    """Unlike a power, it has a gradient of 0 at 0."""
    return _C.tracked("root", total.detach() ** (1 / degree), total, degree)


def norm(
    input: Tensor,
    p: float | str | None = "fro",
    dim: Dims = None,
    keepdim: bool = False,
    dtype: torch.dtype = None,
) -> Tensor:
    source = input if dtype is None else input.to(dtype)
    require_float(source, "norm")
    x = widened(source)
    if p in ("fro", None, 2):
        result = _root(sum(x * x, dim, keepdim), 2)
    elif isinstance(p, str):
        raise NotImplementedError(f"the norm '{p}' is unsupported")
    elif p == 0:
        result = sum(x != 0, dim, keepdim)
    elif math.isinf(p):
        result = (amax if p > 0 else amin)(x.abs(), dim, keepdim)
    else:
        result = sum(x.abs(), dim, keepdim) if p == 1 else _root(sum(x.abs() ** p, dim, keepdim), p)
    return labelled(result.to(source.dtype), "LinalgVectorNormBackward0")


def dist(input: Tensor, other: Tensor, p: float = 2) -> Tensor:
    return norm(input - other, p)


def _below_peak(input: Tensor, dim: Dims) -> tuple[Tensor, Tensor]:
    """`input` less its maximum, as a fresh tensor outside the graph, and that maximum."""
    x = input.detach().contiguous()
    peak = widened(amax(x, dim, True) if x.numel() else sum(x, dim, True))
    return x - peak, peak


def logsumexp(input: Tensor, dim: Dims, keepdim: bool = False) -> Tensor:
    source = input.to(float_type(input))
    dims = wrap_dims(source, dim)
    shifted, peak = _below_peak(source, dims)
    total = _C.where(peak.isinf(), peak, sum(shifted.exp_(), dims, True).log_() + peak)
    result = _C.tracked("logsumexp", total.to(source.dtype), source, dims)
    return labelled(without_dims(result, dims, keepdim), "LogsumexpBackward0")


def softmax(input: Tensor, dim: int, dtype: torch.dtype = None) -> Tensor:
    source = input if dtype is None else input.to(dtype)
    require_float(source, "softmax")
    weights = _below_peak(source, dim)[0].exp_()
    weights /= sum(weights, dim, True)
    return _C.tracked("softmax", weights.to(source.dtype), source, dim)


def log_softmax(input: Tensor, dim: int, dtype: torch.dtype = None) -> Tensor:
    source = input if dtype is None else input.to(dtype)
    require_float(source, "log_softmax")
    shifted = _below_peak(source, dim)[0]
    shifted -= sum(shifted.exp(), dim, True).log_()
    return _C.tracked("log_softmax", shifted.to(source.dtype), source, dim)


def cumsum(input: Tensor, dim: int, *, dtype: torch.dtype = None) -> Tensor:
    return _C.scan("sum", input, dim, sum_type(input, dtype))


def cumprod(input: Tensor, dim: int, *, dtype: torch.dtype = None) -> Tensor:
    return _C.scan("prod", input, dim, sum_type(input, dtype))


def cumsum_(self: Tensor, dim: int) -> Tensor:
    return self.copy_(cumsum(before_write(self), dim))


def cumprod_(self: Tensor, dim: int) -> Tensor:
    return self.copy_(cumprod(before_write(self), dim))


def logcumsumexp(input: Tensor, dim: int) -> Tensor:
    require_float(input, "logcumsumexp")
    # Each round folds in the partial results from twice as far back.
    result, reach = widened(input).movedim(dim, 0).clone(), 1
    while reach < len(result):
        result = torch.cat([result[:reach], result[reach:].logaddexp(result[:-reach])])
        reach *= 2
    return result.movedim(0, dim).to(input.dtype).contiguous()


def diff(
    input: Tensor,
    n: int = 1,
    dim: int = -1,
    prepend: Tensor | None = None,
    append: Tensor | None = None,
) -> Tensor:
    dim = wrap_dim(input, dim)
    parts = [part for part in (prepend, input, append) if part is not None]
    result = input if n > 0 and len(parts) == 1 else torch.cat(parts, dim)
    for _ in range(n):
        later, earlier = result[along(dim, slice(1, None))], result[along(dim, slice(-1))]
        result = later ^ earlier if result.dtype is torch.bool else later - earlier
    return result


def trapezoid(y: Tensor, x: Tensor | None = None, *, dx: float = 1, dim: int = -1) -> Tensor:
    heights = y.movedim(dim, -1)
    widths = dx if x is None else diff(x if x.ndim == 1 else x.movedim(dim, -1))
    return sum((heights[..., 1:] + heights[..., :-1]) * widths, -1) / 2


trapz = trapezoid


def cov(input: Tensor, *, correction: int = 1) -> Tensor:
    samples = torch.atleast_2d(input.to(float_type(input)))
    centred = samples - mean(samples, 1, True)
    return (centred @ centred.t() / builtins.max(samples.size(1) - correction, 0)).squeeze()


def corrcoef(input: Tensor) -> Tensor:
    covariance = torch.atleast_2d(cov(input))
    deviations = covariance.diagonal().sqrt()
    return (covariance / deviations / deviations[:, None]).clamp(-1, 1).squeeze()


def trace(input: Tensor) -> Tensor:
    if input.ndim != 2:
        raise RuntimeError(f"trace: expected a matrix, but got tensor with dim {input.ndim}")
    return sum(input.diagonal())


def bincount(input: Tensor, weights: Tensor | None = None, minlength: int = 0) -> Tensor:
    if input.ndim != 1 or input.dtype.is_floating_point or any(input < 0):
        raise RuntimeError("bincount only supports 1-d non-negative integral inputs.")
    size = builtins.max(amax(input).item() + 1 if len(input) else 0, minlength)
    if weights is None:
        weights = input.new_ones((), dtype=torch.int64)
    elif weights.shape != input.shape:
        raise RuntimeError("weights should be 1-d and have the same length as input")
    elif weights.dtype is not torch.float32:
        weights = weights.double()
    return weights.new_zeros(size).index_put_((input.long(),), weights, accumulate=True)


def histc(input: Tensor, bins: int = 100, min: float = 0, max: float = 0) -> Tensor:
    x = widened(input.detach()).flatten()
    low, high = (amin(x).item(), amax(x).item()) if min == max and len(x) else (min, max)
    if low == high:
        low, high = low - 1, high + 1
    if not (bins > 0 and low < high and math.isfinite(high - low)):
        raise RuntimeError(f"torch.histc: cannot make {bins} bins of the range [{low}, {high}]")
    places = (x[(x >= low) & (x <= high)] - low) * bins / (high - low)
    return bincount(places.long().clamp(max=bins - 1), minlength=bins).to(input.dtype)
