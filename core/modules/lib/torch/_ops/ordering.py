"""Operations that rank elements."""

from __future__ import annotations

import torch
from torch import _C, Tensor, return_types
from torch._composite import Operand, beside, labelled, laid_out_like, wrap_dim

Pair = tuple[Tensor, Tensor]


def _lines(input: Tensor) -> Tensor:
    return input if input.ndim else input.view(1)


def _shaped(result: Tensor, input: Tensor, dim: int, keepdim: bool) -> Tensor:
    return result if keepdim and input.ndim else result.squeeze(dim)


def _picked(kind: type, input: Tensor, dim: int, indices: Tensor, keepdim: bool = True) -> Pair:
    values = _shaped(_lines(input).gather(dim, indices), input, dim, keepdim)
    values = labelled(values, kind.__name__.capitalize() + "Backward0")
    return kind((values, _shaped(indices, input, dim, keepdim)))


def _extreme_position(input: Tensor, dim: int | None, keepdim: bool, greatest: bool) -> Tensor:
    if input.dtype is torch.bool:
        raise RuntimeError(f"arg{'max' if greatest else 'min'}(): does not support bool input")
    if dim is None:
        position = _C.extreme_position(input.reshape(-1), 0, greatest)
        return position.view([1] * input.ndim if keepdim else [])
    return _shaped(_C.extreme_position(_lines(input), dim, greatest), input, dim, keepdim)


def argmax(input: Tensor, dim: int | None = None, keepdim: bool = False) -> Tensor:
    return _extreme_position(input, dim, keepdim, True)


def argmin(input: Tensor, dim: int | None = None, keepdim: bool = False) -> Tensor:
    return _extreme_position(input, dim, keepdim, False)


def _extreme(
    input: Tensor, dim: int | Tensor | None, keepdim: bool, greatest: bool
) -> Tensor | Pair:
    if torch.is_tensor(dim):
        return (_C.maximum if greatest else _C.minimum)(input, dim)
    if dim is None:
        return (
            labelled(input.amax(), "MaxBackward1")
            if greatest
            else labelled(input.amin(), "MinBackward1")
        )
    indices = _C.extreme_position(_lines(input), dim, greatest)
    return _picked(return_types.max if greatest else return_types.min, input, dim, indices, keepdim)


def max(
    input: Tensor,
    dim: int | Tensor | None = None,
    keepdim: bool = False,
    *,
    other: Tensor | None = None,
) -> Tensor | Pair:
    return _extreme(input, dim if other is None else other, keepdim, True)


def min(
    input: Tensor,
    dim: int | Tensor | None = None,
    keepdim: bool = False,
    *,
    other: Tensor | None = None,
) -> Tensor | Pair:
    return _extreme(input, dim if other is None else other, keepdim, False)


def cummax(input: Tensor, dim: int) -> Pair:
    return _picked(
        return_types.cummax, input, dim, _C.running_extreme_position(_lines(input), dim, True)
    )


def cummin(input: Tensor, dim: int) -> Pair:
    return _picked(
        return_types.cummin, input, dim, _C.running_extreme_position(_lines(input), dim, False)
    )


def _sorted_positions(input: Tensor, dim: int, descending: bool = False) -> Tensor:
    return _C.sorted_positions(_lines(input), dim, _lines(input).size(dim), descending)


def sort(input: Tensor, dim: int = -1, descending: bool = False, *, stable: bool = False) -> Pair:
    """Always stable."""
    pair = _picked(return_types.sort, input, dim, _sorted_positions(input, dim, descending))
    return return_types.sort([laid_out_like(each, input) for each in pair])


def argsort(input: Tensor, dim: int = -1, descending: bool = False, stable: bool = False) -> Tensor:
    return laid_out_like(_sorted_positions(input, dim, descending).view(input.shape), input)


def msort(input: Tensor) -> Tensor:
    return sort(input, 0).values


def topk(input: Tensor, k: int, dim: int = -1, largest: bool = True, sorted: bool = True) -> Pair:
    """Always sorted."""
    return _picked(
        return_types.topk, input, dim, _C.sorted_positions(_lines(input), dim, k, largest)
    )


def _kth(kind: type, input: Tensor, k: int, dim: int, keepdim: bool) -> Pair:
    indices = _C.sorted_positions(_lines(input), dim, k, False).narrow(dim, k - 1, 1)
    return _picked(kind, input, dim, indices.contiguous(), keepdim)


def kthvalue(input: Tensor, k: int, dim: int = -1, keepdim: bool = False) -> Pair:
    return _kth(return_types.kthvalue, input, k, dim, keepdim)


def median(input: Tensor, dim: int | None = None, keepdim: bool = False) -> Tensor | Pair:
    if dim is None:
        flat = input.reshape(-1)
        # Equal elements share the gradient, as those of an extreme do.
        value = _C.tracked("amax", median(flat.detach(), 0).values, flat, (0,))
        return labelled(value, "MedianBackward0")
    lines = _lines(input)
    middle = _kth(return_types.median, lines, (lines.size(dim) + 1) // 2, dim, True).indices
    indices = _C.where(lines.isnan().any(dim, True), argmax(lines, dim, True), middle)
    return _picked(return_types.median, input, dim, indices, keepdim)


def mode(input: Tensor, dim: int = -1, keepdim: bool = False) -> Pair:
    values, indices = sort(_lines(input).detach().movedim(dim, -1))
    ends = searchsorted(values, values, right=True)
    last = ends.gather(-1, argmax(ends - searchsorted(values, values), -1, True)) - 1
    return _picked(
        return_types.mode, input, dim, indices.gather(-1, last).movedim(-1, dim), keepdim
    )


def quantile(
    input: Tensor,
    q: Operand,
    dim: int | None = None,
    keepdim: bool = False,
    *,
    interpolation: str = "linear",
) -> Tensor:
    if input.dtype not in (torch.float32, torch.float64):
        raise RuntimeError("quantile() input tensor must be either float or double dtype")
    fractions = torch.as_tensor(q, dtype=input.dtype, device=input.device)
    if not ((fractions >= 0) & (fractions <= 1)).all():
        raise RuntimeError(f"quantile() q must be in the range [0, 1] but got {q}")
    lines = input.reshape(-1) if dim is None else input.movedim(dim, -1)
    ordered = sort(lines.contiguous()).values
    ranks = fractions.reshape(-1) * (ordered.size(-1) - 1)
    picks = {"lower": ranks.floor(), "higher": ranks.ceil(), "nearest": ranks.round()}
    weights = {"linear": ranks.frac(), "midpoint": 0.5}
    if interpolation not in picks | weights:
        raise RuntimeError(f"quantile() interpolation must be one of {', '.join(picks | weights)}")
    result = ordered[..., picks.get(interpolation, ranks).long()]
    if interpolation in weights:
        result = result.lerp(ordered[..., picks["higher"].long()], weights[interpolation])
    result = _C.where(ordered[..., -1:].isnan(), torch.nan, result).movedim(-1, 0)
    if keepdim:
        result = (
            result.view(-1, *[1] * input.ndim)
            if dim is None
            else result.unsqueeze(wrap_dim(input, dim) + 1)
        )
    return result if fractions.ndim else result[0]


def searchsorted(
    sorted_sequence: Tensor,
    input: Operand,
    *,
    out_int32: bool = False,
    right: bool = False,
    side: str | None = None,
) -> Tensor:
    if side not in (None, "left", "right"):
        raise RuntimeError(f"searchsorted(): side can only be 'left' or 'right' but got {side}")
    if right and side == "left":
        raise RuntimeError("searchsorted(): side and right can't be set to opposites")
    values = beside(input, sorted_sequence)
    lines = values.reshape(-1) if sorted_sequence.ndim == 1 else values
    places = _C.search_sorted(sorted_sequence, lines, right or side == "right").view(values.shape)
    return places.int() if out_int32 else places


def bucketize(
    values: Operand, boundaries: Tensor, *, out_int32: bool = False, right: bool = False
) -> Tensor:
    return searchsorted(boundaries, values, out_int32=out_int32, right=right)


def _runs(items: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """Of runs of equal items along dimension 0: one of each, each item's run, and their lengths."""
    starts = items.new_ones(len(items), dtype=torch.bool)
    starts[1:] = (items[1:] != items[:-1]).unsqueeze(-1).flatten(1).any(1)
    run = starts.cumsum(0) - 1
    return items[starts], run, run.bincount()


def _distinct(
    input: Tensor, dim: int | None, sorts: bool, return_inverse: bool, return_counts: bool
) -> Tensor | tuple[Tensor, ...]:
    items = input.detach().reshape(-1) if dim is None else input.detach().movedim(dim, 0)
    order = torch.arange(len(items), device=input.device)
    for column in reversed(items.unsqueeze(-1).flatten(1).unbind(1) if sorts else ()):
        order = order[argsort(column[order])]
    values, run, counts = _runs(items[order])
    inverse = torch.empty_like(run).index_copy_(0, order, run)
    results = [values if dim is None else values.movedim(0, dim).contiguous()]
    if return_inverse:
        results.append(inverse.view(input.shape) if dim is None else inverse)
    if return_counts:
        results.append(counts)
    return tuple(results) if len(results) > 1 else results[0]


def unique(
    input: Tensor,
    sorted: bool = True,
    return_inverse: bool = False,
    return_counts: bool = False,
    dim: int | None = None,
) -> Tensor | tuple[Tensor, ...]:
    return _distinct(input, dim, True, return_inverse, return_counts)


def unique_consecutive(
    input: Tensor, return_inverse: bool = False, return_counts: bool = False, dim: int | None = None
) -> Tensor | tuple[Tensor, ...]:
    return _distinct(input, dim, False, return_inverse, return_counts)
