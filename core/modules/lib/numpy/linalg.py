"""Norms and solvers."""

from __future__ import annotations

from typing import Any

import torch
from numpy._conversion import floating, promoted, result, tensor_of

LinAlgError = torch.linalg.LinAlgError


def norm(x: Any, ord: Any = None, axis: Any = None, keepdims: bool = False) -> Any:
    return result(torch.linalg.norm(floating(tensor_of(x)), ord, axis, keepdims))


def det(a: Any) -> Any:
    return result(torch.linalg.det(floating(tensor_of(a))))


def inv(a: Any) -> Any:
    return result(torch.linalg.inv(floating(tensor_of(a))).contiguous())


def solve(a: Any, b: Any) -> Any:
    matrices, sides = map(floating, promoted(a, b))
    # Only one dimension makes a vector, where torch would also see a batch of them.
    sides = sides[(None,) * (matrices.ndim - sides.ndim)] if sides.ndim > 1 else sides
    return result(torch.linalg.solve(matrices, sides).contiguous())
