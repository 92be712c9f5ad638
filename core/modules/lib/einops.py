"""The four functions of einops, for tensors and NumPy arrays."""

from __future__ import annotations

import functools
import math

import torch
from torch import Tensor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# An axis has a name, or a number under the ellipsis, or is an `_Anonymous` one.
_Side = list[list[object]]


class EinopsError(RuntimeError):
    pass


class _Anonymous:
    """An axis that is written as its size, and so matches no other."""

    def __init__(self, size: int) -> None:
        self.size = size

    def __repr__(self) -> str:
        return str(self.size)


def _parse(text: str, hidden: int) -> _Side:
    """The axes that make up each dimension. The ellipsis stands for `hidden` of them."""
    side, group = [], None
    for token in text.replace("(", " ( ").replace(")", " ) ").split():
        if token == ("(" if group is None else ")"):
            side, group = (side, []) if group is None else ([*side, group], None)
            continue
        if token == "...":
            axes = list(range(hidden))
        elif token.isdecimal() or token.isidentifier():
            axes = [token if token.isidentifier() else _Anonymous(int(token))]
        else:
            raise EinopsError(f"unexpected {token!r} in the pattern")
        if group is None:
            side += [[axis] for axis in axes]
        else:
            group += axes
    if group is not None:
        raise EinopsError("imbalanced parentheses in the pattern")
    return [[axis for axis in group if getattr(axis, "size", None) != 1] for group in side]


def _flatten(side: _Side) -> list[object]:
    axes = [axis for group in side for axis in group]
    if len(set(axes)) != len(axes):
        raise EinopsError("an axis appears twice on one side of the pattern")
    return axes


def _infer_sizes(shape: torch.Size, side: _Side, sizes: dict[object, int]) -> None:
    if len(side) != len(shape):
        raise EinopsError(f"expected {len(side)} dimensions, but got the shape {list(shape)}")
    for length, group in zip(shape, side):
        unknown = [axis for axis in group if axis not in sizes]
        known = math.prod(sizes[axis] for axis in group if axis in sizes)
        if len(unknown) > 1:
            raise EinopsError(f"could not infer the sizes of {unknown}: pass them as keywords")
        if length % known if unknown and known else length != known:
            raise EinopsError(f"a dimension of size {length} does not divide into {group}")
        sizes.update({axis: length // max(known, 1) for axis in unknown})


def _transform(
    tensor: Tensor,
    pattern: str,
    lengths: dict[str, int],
    reducer: Callable[..., Tensor] | None,
    may_repeat: bool,
) -> Tensor:
    before, arrow, after = pattern.partition("->")
    if not arrow:
        raise EinopsError(f"the pattern {pattern!r} lacks '->'")
    hidden = max(tensor.ndim - len(_parse(before, 0)), 0) if "..." in before else 0
    left, right = _parse(before, hidden), _parse(after, hidden)
    old, new = _flatten(left), _flatten(right)
    sizes = lengths | {axis: axis.size for axis in old + new if isinstance(axis, _Anonymous)}
    _infer_sizes(tensor.shape, left, sizes)
    dropped = [axis for axis in old if axis not in new]
    strays = [axis for axis in new if axis not in (sizes if may_repeat else old)]
    strays += [name for name in lengths if name not in old + new] + ([] if reducer else dropped)
    if strays:
        raise EinopsError(f"the axes {strays} are unaccounted for in {pattern!r}")
    order = [old.index(axis) for axis in new + dropped if axis in old]
    tensor = tensor.reshape([sizes[axis] for axis in old]).permute(order)
    if dropped:
        tensor = reducer(tensor, tuple(range(len(old) - len(dropped), len(old))))
    if may_repeat:
        tensor = tensor[tuple(slice(None) if axis in old else None for axis in new)]
        tensor = tensor.expand([sizes[axis] for axis in new])
    return tensor.reshape([math.prod(sizes[axis] for axis in group) for group in right])


def _on_any_array(function: Callable[..., Tensor]) -> Callable[..., Any]:
    @functools.wraps(function)
    def run(tensor: Any, *args: Any, **kwargs: Any) -> Any:
        is_list = isinstance(tensor, (list, tuple))
        given = torch.stack(list(map(torch.as_tensor, tensor))) if is_list else tensor
        result = function(
            given if isinstance(given, Tensor) else torch.from_numpy(given), *args, **kwargs
        )
        return result if isinstance(tensor[0] if is_list else tensor, Tensor) else result.numpy()

    return run


@_on_any_array
def rearrange(tensor: Tensor, pattern: str, **axes_lengths: int) -> Tensor:
    return _transform(tensor, pattern, axes_lengths, None, False)


@_on_any_array
def repeat(tensor: Tensor, pattern: str, **axes_lengths: int) -> Tensor:
    return _transform(tensor, pattern, axes_lengths, None, True)


_REDUCERS = {
    "min": torch.amin,
    "max": torch.amax,
    "sum": torch.sum,
    "mean": torch.mean,
    "any": torch.any,
    "all": torch.all,
    "prod": lambda tensor, dims: tensor.flatten(dims[0]).prod(-1),
}


@_on_any_array
def reduce(tensor: Tensor, pattern: str, reduction: Any, **axes_lengths: int) -> Tensor:
    if not callable(reducer := _REDUCERS.get(reduction, reduction)):
        raise EinopsError(f"the reduction must be one of {list(_REDUCERS)}, not {reduction!r}")
    return _transform(tensor, pattern, axes_lengths, reducer, False)


def einsum(*tensors_and_pattern: Any) -> Tensor:
    *tensors, pattern = tensors_and_pattern
    tokens = pattern.replace(",", " , ").replace("->", " -> ").split()
    names = dict.fromkeys(filter(str.isidentifier, tokens))
    letters = dict(zip(names, "abcdefghijklmnopqrstuvwxyz"))
    return torch.einsum("".join(letters.get(token, token) for token in tokens), *tensors)
