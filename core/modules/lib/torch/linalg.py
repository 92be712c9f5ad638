"""Norms, and the solvers that kernels are commonly checked against."""

from __future__ import annotations

import math
from collections import namedtuple
from functools import reduce

import _interpreter
import torch
from torch import Tensor
from torch._composite import Dims, check_same_dtype, require_float, wrap_dim
from torch.nn.functional._precision import one_operation

matmul = torch.matmul
_Qr = namedtuple("linalg_qr", "Q R")
_Slogdet = namedtuple("linalg_slogdet", "sign logabsdet")


def cross(input: Tensor, other: Tensor, *, dim: int = -1) -> Tensor:
    return torch.cross(input, other, dim)


def vecdot(x: Tensor, y: Tensor, *, dim: int = -1) -> Tensor:
    return (x * y).sum(dim)


def vector_norm(
    x: Tensor,
    ord: float = 2,
    dim: Dims = None,
    keepdim: bool = False,
    *,
    dtype: torch.dtype | None = None,
) -> Tensor:
    return x.norm(ord, dim, keepdim, dtype)


def matrix_norm(
    A: Tensor,
    ord: float | str = "fro",
    dim: tuple[int, int] = (-2, -1),
    keepdim: bool = False,
    *,
    dtype: torch.dtype | None = None,
) -> Tensor:
    if ord == "fro":
        return vector_norm(A, 2, dim, keepdim, dtype=dtype)
    if ord not in (1, -1, math.inf, -math.inf):
        _interpreter.reject(f"the matrix norm of order {ord!r}")
    sums = vector_norm(A, 1, dim[abs(ord) != 1], True, dtype=dtype)
    dims = [wrap_dim(A, each) for each in dim]
    return sums.amax(dims, keepdim) if ord > 0 else sums.amin(dims, keepdim)


def norm(
    A: Tensor,
    ord: float | str | None = None,
    dim: Dims = None,
    keepdim: bool = False,
    *,
    dtype: torch.dtype | None = None,
) -> Tensor:
    if ord is None:
        return vector_norm(A, 2, dim, keepdim, dtype=dtype)
    count = A.ndim if dim is None else 1 if isinstance(dim, int) else len(dim)
    if count == 2:
        return matrix_norm(A, ord, dim or (0, 1), keepdim, dtype=dtype)
    if count != 1:
        raise RuntimeError("linalg.norm() with an order needs 1 or 2 dimensions")
    return vector_norm(A, ord, dim, keepdim, dtype=dtype)


def _check_matrices(A: Tensor, operation: str) -> None:
    require_float(A, operation)
    if A.itemsize < 4:
        raise RuntimeError(f"linalg.{operation}: Low precision dtypes not supported. Got {A.dtype}")
    if A.ndim < 2:
        raise RuntimeError(f"linalg.{operation}: The input must have at least 2 dimensions")


def _order(A: Tensor, operation: str) -> int:
    _check_matrices(A, operation)
    if A.shape[-1] != A.shape[-2]:
        raise RuntimeError(f"linalg.{operation}() needs square matrices, not {list(A.shape)}")
    return A.shape[-1]


def _identity(A: Tensor) -> Tensor:
    return torch.eye(A.shape[-1], dtype=A.dtype, device=A.device).expand(*A.shape[:-2], -1, -1)


def solve_triangular(
    A: Tensor, B: Tensor, *, upper: bool, left: bool = True, unitriangular: bool = False
) -> Tensor:
    if not left:
        return solve_triangular(A.mT, B.mT, upper=not upper, unitriangular=unitriangular).mT
    if upper:
        flipped = A.flip(-2, -1), B.flip(-2)
        return solve_triangular(*flipped, upper=False, unitriangular=unitriangular).flip(-2)
    if _order(A, "solve_triangular") != B.shape[-2]:
        raise RuntimeError(f"incompatible shapes {list(A.shape)} and {list(B.shape)} for AX = B")
    rest, rows = B.expand(torch.broadcast_shapes(A.shape[:-2], B.shape[:-2]) + B.shape[-2:]), []
    for i in range(A.shape[-1]):
        rows.append(
            rest[..., :1, :] if unitriangular else rest[..., :1, :] / A[..., i, i, None, None]
        )
        rest = rest[..., 1:, :] - A[..., i + 1 :, i, None] * rows[-1]
    # Solutions are column-major, as they are in PyTorch.
    return torch.cat([row.mT for row in rows], -1).mT


def _eliminate(system: Tensor, order: int) -> tuple[Tensor, Tensor]:
    """Makes the first `order` columns upper triangular, and gives the sign of the row swaps."""
    rows = torch.arange(order, device=system.device)[:, None]
    sign = system.new_ones(system.shape[:-2])
    for i in range(order - 1):
        best = system.detach()[..., i:, i, None].abs().argmax(-2, True) + i
        swapped = torch.where(rows == i, best, torch.where(rows == best, i, rows))
        system = system.gather(-2, swapped.expand(system.shape))
        sign = torch.where(best[..., 0, 0] == i, sign, -sign)
        pivot = system[..., i, i, None, None]
        factors = system[..., i, None] / torch.where(pivot == 0, 1.0, pivot)
        system = system - torch.where(rows > i, factors, 0.0) * system[..., i, None, :]
    return system, sign


def det(A: Tensor) -> Tensor:
    triangle, sign = _eliminate(A, _order(A, "det"))
    return sign * triangle.diagonal(0, -2, -1).prod(-1)


@one_operation
def solve(A: Tensor, B: Tensor) -> Tensor:
    order = _order(A, "solve")
    check_same_dtype("linalg.solve", A, B)
    if B.ndim == 1 or B.shape == A.shape[:-1]:
        return solve(A, B[..., None])[..., 0]
    batch = torch.broadcast_shapes(A.shape[:-2], B.shape[:-2])
    system, _ = _eliminate(torch.cat([x.expand(batch + x.shape[-2:]) for x in (A, B)], -1), order)
    if (system.diagonal(0, -2, -1) == 0).any():
        raise LinAlgError("the matrix is singular")
    return solve_triangular(system[..., :order], system[..., order:], upper=True)


@one_operation
def inv(A: Tensor) -> Tensor:
    _order(A, "inv")
    return solve(A, _identity(A))


def slogdet(A: Tensor) -> tuple[Tensor, Tensor]:
    triangle, sign = _eliminate(A, _order(A, "slogdet"))
    pivots = triangle.diagonal(0, -2, -1)
    return _Slogdet(sign * pivots.sign().prod(-1), pivots.abs().log().sum(-1))


def matrix_power(A: Tensor, n: int) -> Tensor:
    if n < 0:
        return matrix_power(inv(A), -n)
    if n < 2:
        return (A if n else _identity(A)).clone()
    half = matrix_power(A, n // 2)
    return half @ half @ A if n % 2 else half @ half


def multi_dot(tensors: list[Tensor]) -> Tensor:
    return reduce(matmul, tensors)


@one_operation
def cholesky(A: Tensor, *, upper: bool = False) -> Tensor:
    rest, columns = A.mT if upper else A, []
    for i in range(_order(A, "cholesky")):
        if not (rest[..., 0, 0] > 0).all():
            raise LinAlgError(f"the leading minor of order {i + 1} is not positive-definite")
        column = rest[..., :1] / rest[..., :1, :1].sqrt()
        rest = (rest - column * column.mT)[..., 1:, 1:]
        columns.append(torch.nn.functional.pad(column.mT, (i, 0)))
    factor = torch.cat(columns, -2)
    return factor if upper else factor.mT


def qr(A: Tensor, mode: str = "reduced") -> tuple[Tensor, Tensor]:
    """By Householder's reflections, which give the signs that LAPACK's do."""
    if mode not in ("reduced", "complete", "r"):
        raise RuntimeError(f"qr's mode must be 'reduced', 'complete' or 'r', not {mode!r}")
    _check_matrices(A, "qr")
    rows, columns = A.shape[-2:]
    row = torch.arange(rows, device=A.device)[:, None]
    Q, R = _identity(A.mT), A
    for i in range(min(rows - 1, columns)):
        below, pivot = torch.where(row > i, R[..., i, None], 0.0), R[..., i, i, None, None]
        # A column that is already in shape is left alone.
        is_done = (below == 0).all(-2, True)
        length = torch.where(is_done, 1.0, below.norm(2, -2, True)).hypot(pivot)
        normal = torch.where(row == i, pivot + length.copysign(pivot.detach()), below)
        normal = torch.where(is_done, 0.0, normal / normal.norm(2, -2, True))
        Q, R = Q - 2 * (Q @ normal) * normal.mT, R - 2 * normal * (normal.mT @ R)
    kept = rows if mode == "complete" else min(rows, columns)
    Q, R = (x.mT.contiguous().mT for x in (Q[..., :kept].clone(), R[..., :kept, :].triu()))
    return _Qr(A.new_empty(0) if mode == "r" else Q, R)


class LinAlgError(RuntimeError):
    pass
