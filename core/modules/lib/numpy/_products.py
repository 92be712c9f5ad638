"""Products of vectors, matrices and tensors."""

from __future__ import annotations

import numpy as np
import torch
from numpy._conversion import promoted, result, shape_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def _product(compute: Callable[..., torch.Tensor], *arrays: Any, out: Any = None) -> Any:
    tensors = promoted(*map(np.asarray, arrays))
    kind = tensors[0].dtype
    try:
        return result(
            compute(*(x.long() if kind == torch.bool else x for x in tensors)).to(kind), out
        )
    except RuntimeError as mismatch:
        raise ValueError(str(mismatch)) from None


def matmul(x1: Any, x2: Any, out: Any = None) -> Any:
    return _product(torch.matmul, x1, x2, out=out)


def tensordot(a: Any, b: Any, axes: Any = 2) -> np.ndarray:
    dims = axes if isinstance(axes, int) else tuple(map(shape_of, axes))
    return np.asarray(_product(lambda x, y: torch.tensordot(x, y, dims), a, b))


def dot(a: Any, b: Any, out: Any = None) -> Any:
    if not (np.ndim(a) and np.ndim(b)):
        return np.multiply(np.asarray(a), np.asarray(b), out=out)
    if np.ndim(b) <= 2:
        return matmul(a, b, out)
    return result(tensordot(a, b, (-1, -2))._tensor, out)


def vdot(a: Any, b: Any) -> Any:
    return matmul(np.ravel(a), np.ravel(b))


def inner(a: Any, b: Any) -> Any:
    return _product(torch.inner, a, b)


def outer(a: Any, b: Any) -> np.ndarray:
    return np.multiply.outer(np.ravel(a), np.ravel(b))


def kron(a: Any, b: Any) -> np.ndarray:
    return _product(torch.kron, a, b)


def cross(a: Any, b: Any) -> np.ndarray:
    return _product(torch.linalg.cross, a, b)


def einsum(subscripts: str, *operands: Any, optimize: Any = False) -> Any:
    return _product(lambda *tensors: torch.einsum(subscripts, *tensors), *operands)


def convolve(a: Any, v: Any, mode: str = "full") -> np.ndarray:
    signal, kernel = sorted((np.atleast_1d(a), np.atleast_1d(v)), key=len, reverse=True)
    reach = len(kernel) - 1
    margins = {"full": (reach, reach), "same": (reach - reach // 2, reach // 2), "valid": 0}[mode]
    padded = np.pad(signal, margins)
    return _product(lambda x, taps: x.unfold(0, len(taps), 1) @ taps.flip(0), padded, kernel)


def correlate(a: Any, v: Any, mode: str = "valid") -> np.ndarray:
    if len(a) < len(v):
        return np.flip(correlate(v, a, mode)).copy()
    return convolve(a, np.flip(v), mode)


def corrcoef(x: Any, y: Any = None, rowvar: bool = True) -> Any:
    given = [np.asarray(each, float) for each in ((x,) if y is None else (x, y))]
    return _product(torch.corrcoef, np.vstack([each if rowvar else each.T for each in given]))
