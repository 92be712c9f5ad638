"""Activation functions."""

from __future__ import annotations

import math

import torch
from torch import Tensor
from torch._composite import before_write, check_same_dtype, widened
from torch.nn.functional._precision import fused, one_operation

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


def _activate(input: Tensor, inplace: bool, formula: Callable[[Tensor], Tensor]) -> Tensor:
    return input.copy_(formula(before_write(input))) if inplace else formula(input)


def relu(input: Tensor, inplace: bool = False) -> Tensor:
    return input.relu_() if inplace else input.relu()


def relu_(input: Tensor) -> Tensor:
    return input.relu_()


sigmoid = torch.sigmoid
tanh = torch.tanh


def threshold(input: Tensor, threshold: float, value: float, inplace: bool = False) -> Tensor:
    return _activate(input, inplace, lambda x: torch.where(x <= threshold, value, x).to(x.dtype))


def hardtanh(
    input: Tensor, min_val: float = -1.0, max_val: float = 1.0, inplace: bool = False
) -> Tensor:
    if min_val > max_val:
        raise ValueError("min_val cannot be greater than max_val")
    return _activate(input, inplace, lambda x: x.clamp(min_val, max_val).to(x.dtype))


def relu6(input: Tensor, inplace: bool = False) -> Tensor:
    return hardtanh(input, 0, 6, inplace)


@fused
def hardsigmoid(input: Tensor, inplace: bool = False) -> Tensor:
    return _activate(input, inplace, lambda x: (x + 3).clamp(0, 6) / 6)


@fused
def hardswish(input: Tensor, inplace: bool = False) -> Tensor:
    return _activate(input, inplace, lambda x: x * (x + 3).clamp(0, 6) / 6)


@fused
def leaky_relu(input: Tensor, negative_slope: float = 0.01, inplace: bool = False) -> Tensor:
    return _activate(input, inplace, lambda x: torch.where(x > 0, x, x * negative_slope))


@one_operation
def prelu(input: Tensor, weight: Tensor) -> Tensor:
    check_same_dtype("prelu", input, weight)
    slope = weight.reshape([-1] + [1] * (input.ndim - 2) if weight.numel() > 1 else [])
    return torch.where(input > 0, input, (widened(input) * slope).to(input.dtype))


def _exponential_unit(x: Tensor, alpha: float, rate: float = 1.0) -> Tensor:
    # Without the inner `where`, the branch not taken would overflow and poison the gradient.
    return torch.where(x > 0, x, alpha * (torch.where(x > 0, 0, x) * rate).expm1())


@fused
def elu(input: Tensor, alpha: float = 1.0, inplace: bool = False) -> Tensor:
    return _activate(input, inplace, lambda x: _exponential_unit(x, alpha))


@fused
def celu(input: Tensor, alpha: float = 1.0, inplace: bool = False) -> Tensor:
    return _activate(input, inplace, lambda x: _exponential_unit(x, alpha, 1 / alpha))


@fused
def selu(input: Tensor, inplace: bool = False) -> Tensor:
    scale, alpha = 1.0507009873554805, 1.6732632423543772
    return _activate(input, inplace, lambda x: scale * _exponential_unit(x, alpha))


@fused
def silu(input: Tensor, inplace: bool = False) -> Tensor:
    return _activate(input, inplace, lambda x: x * x.sigmoid())


@fused
def gelu(input: Tensor, approximate: str = "none") -> Tensor:
    if approximate == "none":
        return 0.5 * input * (1 + (input * math.sqrt(0.5)).erf())
    if approximate != "tanh":
        raise RuntimeError(f"approximate must be 'none' or 'tanh', not {approximate!r}")
    inner = math.sqrt(2 / math.pi) * (input + 0.044715 * (input * input * input))
    return 0.5 * input * (1 + inner.tanh())


@fused
def glu(input: Tensor, dim: int = -1) -> Tensor:
    if input.size(dim) % 2:
        raise RuntimeError(
            f"glu() halves dimension {dim}, so its size {input.size(dim)} must be even"
        )
    value, gate = input.chunk(2, dim)
    return value * gate.sigmoid()


@fused
def softplus(input: Tensor, beta: float = 1.0, threshold: float = 20.0) -> Tensor:
    scaled = input * beta
    is_linear = scaled > threshold
    return torch.where(is_linear, input, torch.where(is_linear, 0, scaled).exp().log1p() / beta)


@fused
def mish(input: Tensor, inplace: bool = False) -> Tensor:
    return _activate(input, inplace, lambda x: x * softplus(x).tanh())


@fused
def logsigmoid(input: Tensor) -> Tensor:
    is_negative = input < 0
    below_zero = torch.where(is_negative, input, -input)
    return torch.where(is_negative, input, 0.0) - below_zero.exp().log1p()


def softsign(input: Tensor) -> Tensor:
    return input / (input.abs() + 1)


def tanhshrink(input: Tensor) -> Tensor:
    return input - input.tanh()


def hardshrink(input: Tensor, lambd: float = 0.5) -> Tensor:
    return torch.where(input.abs() <= lambd, 0.0, input)


@fused
def softshrink(input: Tensor, lambd: float = 0.5) -> Tensor:
    return torch.where(input.abs() <= lambd, 0.0, input - lambd * input.detach().sign())


def _softmax_dim(input: Tensor, dim: int | None) -> int:
    return int(input.ndim not in (0, 1, 3)) if dim is None else dim


def softmax(
    input: Tensor, dim: int | None = None, _stacklevel: int = 3, dtype: torch.dtype | None = None
) -> Tensor:
    return input.softmax(_softmax_dim(input, dim), dtype=dtype)


def softmin(
    input: Tensor, dim: int | None = None, _stacklevel: int = 3, dtype: torch.dtype | None = None
) -> Tensor:
    return softmax(-input, dim, dtype=dtype)


def log_softmax(
    input: Tensor, dim: int | None = None, _stacklevel: int = 3, dtype: torch.dtype | None = None
) -> Tensor:
    return input.log_softmax(_softmax_dim(input, dim), dtype=dtype)


def gumbel_softmax(logits: Tensor, tau: float = 1, hard: bool = False, *, dim: int = -1) -> Tensor:
    noise = torch.empty_like(logits, memory_format=torch.contiguous_format).exponential_().log()
    soft = ((logits - noise) / tau).softmax(dim)
    if not hard:
        return soft
    chosen = torch.zeros_like(soft).scatter_(dim, soft.argmax(dim, keepdim=True), 1.0)
    return chosen - soft.detach() + soft
