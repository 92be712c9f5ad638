"""Normalisation and distances."""

from __future__ import annotations

import torch
from torch import Tensor
from torch.nn.functional._precision import fused, fused_norm

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


def _moments(input: Tensor, dims: Sequence[int]) -> tuple[Tensor, Tensor, Tensor]:
    """The mean, the input less its mean, and the biased variance."""
    mean = input.mean(dims, True)
    centred = input - mean
    return mean, centred, (centred * centred).mean(dims, True)


def _affine(input: Tensor, weight: Tensor | None, bias: Tensor | None) -> Tensor:
    scaled = input if weight is None else input * weight
    return scaled if bias is None else scaled + bias


def _trailing_dims(input: Tensor, shape: Sequence[int], *parameters: Tensor | None) -> list[int]:
    shape = list(shape)
    if not shape or list(input.shape[-len(shape) :]) != shape:
        raise RuntimeError(
            f"normalized_shape={shape} must be the end of the input's shape {list(input.shape)}"
        )
    for parameter in parameters:
        if parameter is not None and list(parameter.shape) != shape:
            raise RuntimeError(
                f"weight and bias must have the normalized_shape {shape}, "
                f"not {list(parameter.shape)}"
            )
    return list(range(-len(shape), 0))


@fused_norm
def layer_norm(
    input: Tensor,
    normalized_shape: Sequence[int],
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    eps: float = 1e-5,
) -> Tensor:
    dims = _trailing_dims(input, normalized_shape, weight, bias)
    _, centred, variance = _moments(input.contiguous(), dims)
    return _affine(centred * (variance + eps).rsqrt(), weight, bias)


@fused
def rms_norm(
    input: Tensor,
    normalized_shape: Sequence[int],
    weight: Tensor | None = None,
    eps: float | None = None,
) -> Tensor:
    input = input.contiguous()
    mean_square = (input * input).mean(_trailing_dims(input, normalized_shape, weight), True)
    eps = torch.finfo(input.dtype).eps if eps is None else eps
    return _affine(input * (mean_square + eps).rsqrt(), weight, None)


def _per_channel(values: Tensor | None, input: Tensor) -> Tensor | None:
    if values is None:
        return None
    if values.numel() != input.shape[1]:
        raise RuntimeError(
            f"expected a value for each of {input.shape[1]} channels, but got {values.numel()}"
        )
    return values.reshape([-1] + [1] * (input.ndim - 2))


@fused_norm
def group_norm(
    input: Tensor,
    num_groups: int,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    eps: float = 1e-5,
) -> Tensor:
    if input.ndim < 2 or input.shape[1] % num_groups:
        raise RuntimeError(
            f"the channels of an input of shape {list(input.shape)} must be divisible by "
            f"num_groups={num_groups}"
        )
    _, centred, variance = _moments(input.contiguous().view(len(input), num_groups, -1), [2])
    normalized = (centred * (variance + eps).rsqrt()).reshape(input.shape)
    return _affine(normalized, _per_channel(weight, input), _per_channel(bias, input))


def _follow(running: Tensor | None, observed: Tensor, momentum: float) -> None:
    if running is not None:
        running.copy_((1 - momentum) * running + momentum * observed.detach().mean(0).reshape(-1))


def _normalize_channels(
    input: Tensor,
    dims: list[int] | None,
    running: tuple[Tensor | None, Tensor | None],
    affine: tuple[Tensor | None, Tensor | None],
    momentum: float,
    eps: float,
) -> Tensor:
    """Uses the statistics over `dims`, and updates the running ones; or, for None, uses those."""
    if not input.is_contiguous(memory_format=torch.channels_last):
        input = input.contiguous()
    if dims is None:
        if running[0] is None or running[1] is None:
            raise RuntimeError("running_mean and running_var must be defined in evaluation mode")
        centred = input - _per_channel(running[0], input)
        variance = _per_channel(running[1], input).to(input.dtype)
    else:
        mean, centred, variance = _moments(input, dims)
        count = input.numel() // max(mean.numel(), 1)
        if count == 1:
            raise ValueError(f"training needs more than 1 value per channel, got {input.shape}")
        _follow(running[0], mean, momentum)
        _follow(running[1], variance * (count / (count - 1)), momentum)
    weight, bias = (_per_channel(values, input) for values in affine)
    return _affine(centred * (variance + eps).rsqrt(), weight, bias)


@fused_norm
def batch_norm(
    input: Tensor,
    running_mean: Tensor | None,
    running_var: Tensor | None,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    training: bool = False,
    momentum: float = 0.1,
    eps: float = 1e-5,
) -> Tensor:
    dims = [0, *range(2, input.ndim)] if training else None
    running = running_mean, running_var
    return _normalize_channels(input, dims, running, (weight, bias), momentum, eps)


@fused_norm
def instance_norm(
    input: Tensor,
    running_mean: Tensor | None = None,
    running_var: Tensor | None = None,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    use_input_stats: bool = True,
    momentum: float = 0.1,
    eps: float = 1e-5,
) -> Tensor:
    if input.ndim < 3:
        raise ValueError(f"instance_norm() needs a spatial dimension, got {input.shape}")
    dims = list(range(2, input.ndim)) if use_input_stats else None
    running = running_mean, running_var
    return _normalize_channels(input.contiguous(), dims, running, (weight, bias), momentum, eps)


def normalize(
    input: Tensor, p: float = 2.0, dim: int | Sequence[int] = 1, eps: float = 1e-12
) -> Tensor:
    return input / input.norm(p, dim, True).clamp(min=eps)


def cosine_similarity(x1: Tensor, x2: Tensor, dim: int = 1, eps: float = 1e-8) -> Tensor:
    x1, x2 = torch.broadcast_tensors(x1, x2)
    return (normalize(x1, 2, dim, eps) * normalize(x2, 2, dim, eps)).sum(dim)


def pairwise_distance(
    x1: Tensor, x2: Tensor, p: float = 2.0, eps: float = 1e-6, keepdim: bool = False
) -> Tensor:
    return (x1 - x2 + eps).norm(p, -1, keepdim)
