"""Gradient clipping."""

from __future__ import annotations

import torch
from torch import Tensor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable


def _gradients(parameters: Tensor | Iterable[Tensor]) -> list[Tensor]:
    tensors = [parameters] if isinstance(parameters, Tensor) else parameters
    return [tensor.grad.detach() for tensor in tensors if tensor.grad is not None]


def clip_grad_norm_(
    parameters: Tensor | Iterable[Tensor],
    max_norm: float,
    norm_type: float = 2.0,
    error_if_nonfinite: bool = False,
    foreach: bool | None = None,
) -> Tensor:
    gradients = _gradients(parameters)
    if not gradients:
        return torch.tensor(0.0)
    order = float(norm_type)
    total = torch.stack([gradient.norm(order) for gradient in gradients]).norm(order)
    if error_if_nonfinite and not total.isfinite():
        raise RuntimeError("the total norm of the gradients is non-finite, so it cannot be clipped")
    factor = (max_norm / (total + 1e-6)).clamp(max=1.0)
    for gradient in gradients:
        gradient.mul_(factor)
    return total


def clip_grad_value_(
    parameters: Tensor | Iterable[Tensor], clip_value: float, foreach: bool | None = None
) -> None:
    for gradient in _gradients(parameters):
        gradient.clamp_(-clip_value, clip_value)
