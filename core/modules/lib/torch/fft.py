"""Fourier transforms, as products with small matrices. They compute in float64."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor
from torch._complex import ComplexTensor, promoted
from torch._composite import Dims, wrap_dims

_LARGEST_DIRECT_SIZE = 64
_FORWARD, _BACKWARD = -1, 1


def _turns(rows: int, columns: int, period: int, sign: int, device: torch.device) -> ComplexTensor:
    steps = torch.arange(rows, device=device)[:, None] * torch.arange(columns, device=device)
    angles = (steps % period).double() * (sign * math.tau / period)
    return torch.complex(angles.cos(), angles.sin())


def _along_last(x: ComplexTensor, sign: int) -> ComplexTensor:
    """Cooley and Tukey's split of `size` into `short * long`."""
    size = x.shape[-1]
    short = max(n for n in range(1, _LARGEST_DIRECT_SIZE + 1) if size % n == 0)
    if short in (1, size):
        return x @ _turns(size, size, size, sign, x.device)
    long = size // short
    columns = _turns(short, short, short, sign, x.device) @ x.reshape(*x.shape[:-1], short, long)
    rows = _along_last(columns * _turns(short, long, size, sign, x.device), sign)
    return rows.transpose(-1, -2).reshape(x.shape)


def _last(input: Tensor | ComplexTensor, dim: int, size: int | None) -> ComplexTensor:
    """With `dim` moved to the end, and cut or padded to `size`."""
    x = promoted(input).movedim(dim, -1)
    missing = 0 if size is None else size - x.shape[-1]
    return ComplexTensor(torch.nn.functional.pad(x.pairs, (0, 0, 0, missing)))


def _transform(input: Any, n: int | None, dim: int, norm: str | None, sign: int) -> ComplexTensor:
    shares = {None: 0, "backward": 0, "ortho": 0.5, "forward": 1}
    if norm not in shares:
        raise RuntimeError(f'Invalid normalization mode: "{norm}"')
    x = _last(input, dim, n)
    divisor = x.shape[-1] ** (shares[norm] if sign == _FORWARD else 1 - shares[norm])
    return (_along_last(x.to(torch.complex128), sign) / divisor).to(x.dtype).movedim(-1, dim)


def fft(input: Any, n: int | None = None, dim: int = -1, norm: str | None = None) -> ComplexTensor:
    return _transform(input, n, dim, norm, _FORWARD)


def ifft(input: Any, n: int | None = None, dim: int = -1, norm: str | None = None) -> ComplexTensor:
    return _transform(input, n, dim, norm, _BACKWARD)


def rfft(input: Any, n: int | None = None, dim: int = -1, norm: str | None = None) -> ComplexTensor:
    if input.is_complex():
        raise RuntimeError(f"rfft expects a real input tensor, but got {input.dtype}")
    whole = fft(input, n, dim, norm)
    return whole.narrow(dim, 0, whole.shape[dim] // 2 + 1)


def irfft(input: Any, n: int | None = None, dim: int = -1, norm: str | None = None) -> Tensor:
    n = 2 * (input.shape[dim] - 1) if n is None else n
    half = _last(input, dim, n // 2 + 1)
    mirrored = half[..., 1 : (n + 1) // 2].flip(-1).conj()
    whole = ComplexTensor(torch.cat([half.pairs, mirrored.pairs], -2))
    return ifft(whole, norm=norm).real.movedim(-1, dim).contiguous()


def _over_dims(last: Callable[..., Any], others: Callable[..., Any], rank: int | None) -> Any:
    def transform(
        input: Any,
        s: Sequence[int] | None = None,
        dim: Sequence[int] | None = None,
        norm: str | None = None,
    ) -> Any:
        dims = dim or range(-(rank or len(s or input.shape)), 0)
        steps = list(zip([others] * (len(dims) - 1) + [last], s or [None] * len(dims), dims))
        # The step that takes a real input comes first, and the one that gives a real result last.
        for step, size, along in steps if last is irfft else reversed(steps):
            input = step(input, size, along, norm)
        return input

    return transform


fft2, fftn = _over_dims(fft, fft, 2), _over_dims(fft, fft, None)
ifft2, ifftn = _over_dims(ifft, ifft, 2), _over_dims(ifft, ifft, None)
rfft2, rfftn = _over_dims(rfft, fft, 2), _over_dims(rfft, fft, None)
irfft2, irfftn = _over_dims(irfft, ifft, 2), _over_dims(irfft, ifft, None)


def fftshift(input: Any, dim: Dims = None) -> Any:
    dims = wrap_dims(input, dim)
    return input.roll([input.shape[each] // 2 for each in dims], dims)


def ifftshift(input: Any, dim: Dims = None) -> Any:
    dims = wrap_dims(input, dim)
    return input.roll([-(input.shape[each] // 2) for each in dims], dims)


def fftfreq(n: int, d: float = 1.0, *, dtype: Any = None, device: Any = None) -> Tensor:
    steps = torch.arange(-(n // 2), (n + 1) // 2, dtype=dtype, device=device)
    return ifftshift(steps) / (n * d)


def rfftfreq(n: int, d: float = 1.0, *, dtype: Any = None, device: Any = None) -> Tensor:
    return torch.arange(n // 2 + 1, dtype=dtype, device=device) / (n * d)
