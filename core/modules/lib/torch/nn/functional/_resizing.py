"""Padding, resampling and rearranging, one dimension at a time."""

from __future__ import annotations

import math

import _interpreter
import torch
from torch import Tensor
from torch._composite import in_format_of, laid_out_like, widened

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence


def _margins(input: Tensor, amounts: Sequence[int]) -> list[tuple[int, int, int]]:
    """(dimension, before, after), from the last dimension on."""
    if len(amounts) % 2 or len(amounts) > 2 * input.ndim:
        raise RuntimeError(
            f"the padding {list(amounts)} must be pairs, for at most {input.ndim} dimensions"
        )
    margins = list(zip(range(input.ndim - 1, -1, -1), amounts[::2], amounts[1::2]))
    if any(input.shape[dim] + before + after < 0 for dim, before, after in margins):
        raise RuntimeError(f"the padding {list(amounts)} cuts off more than {list(input.shape)}")
    return margins


def _pad_with_constant(input: Tensor, margins: list[tuple[int, int, int]], value: float) -> Tensor:
    shape = list(input.shape)
    source, target = [slice(None)] * input.ndim, [slice(None)] * input.ndim
    for dim, before, after in margins:
        start = max(-before, 0)
        kept = max(shape[dim] - start - max(-after, 0), 0)
        source[dim] = slice(start, start + kept)
        target[dim] = slice(max(before, 0), max(before, 0) + kept)
        shape[dim] += before + after
    result = input.new_full(shape, value)
    result[tuple(target)] = input[tuple(source)]
    return result


def _source_positions(size: int, before: int, after: int, mode: str) -> Tensor:
    positions = torch.arange(-before, size + after, device="cpu")
    if mode == "replicate":
        return positions.clamp(0, size - 1)
    if mode not in ("reflect", "circular"):
        raise NotImplementedError(f"Unrecognised padding mode {mode}")
    if max(before, after) > size - (mode == "reflect"):
        raise RuntimeError(f"{mode} padding of ({before}, {after}) is too large for size {size}")
    return positions % size if mode == "circular" else size - 1 - (size - 1 - positions.abs()).abs()


def pad(
    input: Tensor, pad: Sequence[int], mode: str = "constant", value: float | None = None
) -> Tensor:
    margins = _margins(input, pad)
    if mode == "constant":
        padded = _pad_with_constant(input, margins, value or 0)
        only_crops = all(amount <= 0 for amount in pad)
        return (laid_out_like if only_crops else in_format_of)(padded, input)
    if value:
        raise RuntimeError(f'Padding mode "{mode}" doesn\'t take in value argument')
    if input.ndim - len(margins) not in (1, 2):
        raise NotImplementedError(f"{mode} padding must leave out the first one or two dimensions")
    for dim, before, after in margins:
        positions = _source_positions(input.shape[dim], before, after, mode)
        input = input.index_select(dim, positions.to(input.device))
    return input


def pool_to_size(
    input: Tensor, sizes: Sequence[int | None], reduce: Callable[[Tensor, int], Tensor]
) -> Tensor:
    """Reduces nearly equal, possibly overlapping parts of each of the last dimensions."""
    for dim in range(-1, -len(sizes) - 1, -1):
        old = input.shape[dim]
        new = old if sizes[dim] is None else sizes[dim]
        bounds = [(i * old // new, -(-(i + 1) * old // new)) for i in range(new)]
        parts = [reduce(input.narrow(dim, start, end - start), dim) for start, end in bounds]
        input = torch.stack(parts, dim)
    return input


def _cubic_weight(distance: Tensor) -> Tensor:
    a = -0.75
    near = ((a + 2) * distance - (a + 3)) * distance * distance + 1
    return torch.where(distance <= 1, near, a * (((distance - 5) * distance + 8) * distance - 4))


def _resample(input: Tensor, dim: int, size: int, step: float, mode: str, corners: bool) -> Tensor:
    last = input.shape[dim] - 1
    working = torch.float64 if input.dtype == torch.float64 else torch.float32
    places = torch.arange(size, dtype=working, device=input.device)
    if mode.startswith("nearest"):
        sources = (places + (0.5 if mode == "nearest-exact" else 0)) * step
        return input.index_select(dim, sources.long().clamp(max=last))
    sources = places * (last / max(size - 1, 1)) if corners else (places + 0.5) * step - 0.5
    is_cubic = mode == "bicubic"
    result = 0
    for offset in (-1, 0, 1, 2) if is_cubic else (0, 1):
        neighbours = sources.floor() + offset
        distance = (sources - neighbours).abs().view([size] + [1] * (input.ndim - dim - 1))
        values = input.index_select(dim, neighbours.long().clamp(0, last))
        result = result + values * (_cubic_weight(distance) if is_cubic else 1 - distance)
    return result


_SMOOTH_MODES = {"linear": 1, "bilinear": 2, "bicubic": 2, "trilinear": 3}


def _check_mode(mode: str, rank: int, align_corners: bool | None) -> None:
    if mode in ("nearest", "nearest-exact", "area"):
        if align_corners is not None:
            raise ValueError(f"align_corners can only be set with {', '.join(_SMOOTH_MODES)}")
    elif _SMOOTH_MODES.get(mode) != rank:
        raise NotImplementedError(f"interpolate() has no mode {mode!r} for a {rank + 2}D input")


def _spatial(value: float | Sequence[float], rank: int) -> Sequence[float]:
    values = value if isinstance(value, (tuple, list)) else [value] * rank
    if len(values) != rank or rank < 1:
        raise ValueError(f"{value} must have one entry for each of {rank} spatial dimensions")
    return values


def interpolate(
    input: Tensor,
    size: int | Sequence[int] | None = None,
    scale_factor: float | Sequence[float] | None = None,
    mode: str = "nearest",
    align_corners: bool | None = None,
    recompute_scale_factor: bool | None = None,
    antialias: bool = False,
) -> Tensor:
    if antialias:
        _interpreter.reject("interpolate() with `antialias`")
    if (size is None) == (scale_factor is None):
        raise ValueError("exactly one of size and scale_factor should be defined")
    shape = input.shape[2:]
    _check_mode(mode, len(shape), align_corners)
    if size is None:
        factors = _spatial(scale_factor, len(shape))
        sizes = [math.floor(old * factor) for old, factor in zip(shape, factors)]
    else:
        sizes = _spatial(size, len(shape))
    if size is not None or recompute_scale_factor:
        factors = [new / old for old, new in zip(shape, sizes)]
    result = widened(input)
    if mode == "area":
        return in_format_of(pool_to_size(result, sizes, torch.mean).to(input.dtype), input)
    for dim, (new, factor) in enumerate(zip(sizes, factors), 2):
        result = _resample(result, dim, new, 1 / factor, mode, bool(align_corners))
    return in_format_of(result.to(input.dtype), input)


def pixel_shuffle(input: Tensor, upscale_factor: int) -> Tensor:
    blocks = input.unflatten(-3, (-1, upscale_factor, upscale_factor))
    return blocks.movedim((-4, -3), (-3, -1)).flatten(-2).flatten(-3, -2)


def pixel_unshuffle(input: Tensor, downscale_factor: int) -> Tensor:
    blocks = input.unflatten(-2, (-1, downscale_factor)).unflatten(-1, (-1, downscale_factor))
    return blocks.movedim((-3, -1), (-4, -3)).flatten(-5, -3)
