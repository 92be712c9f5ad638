"""Initial values for parameters, drawn in the order in which PyTorch draws them."""

from __future__ import annotations

import math

import torch
from torch import Generator, Tensor

_UNIT_GAIN = (
    "linear conv1d conv2d conv3d conv_transpose1d conv_transpose2d conv_transpose3d sigmoid"
)
_GAINS = {"tanh": 5 / 3, "relu": math.sqrt(2), "selu": 3 / 4} | dict.fromkeys(_UNIT_GAIN.split(), 1)


def calculate_gain(nonlinearity: str, param: float | None = None) -> float:
    if nonlinearity == "leaky_relu":
        return math.sqrt(2 / (1 + (0.01 if param is None else param) ** 2))
    if nonlinearity not in _GAINS:
        raise ValueError(f"Unsupported nonlinearity {nonlinearity}")
    return _GAINS[nonlinearity]


def _calculate_fan_in_and_fan_out(tensor: Tensor) -> tuple[int, int]:
    if tensor.ndim < 2:
        raise ValueError("fan-in and fan-out need a tensor with at least 2 dimensions")
    window = math.prod(tensor.shape[2:])
    return tensor.shape[1] * window, tensor.shape[0] * window


def uniform_(
    tensor: Tensor, a: float = 0.0, b: float = 1.0, generator: Generator | None = None
) -> Tensor:
    tensor.detach().uniform_(a, b, generator=generator)
    return tensor


def normal_(
    tensor: Tensor, mean: float = 0.0, std: float = 1.0, generator: Generator | None = None
) -> Tensor:
    tensor.detach().normal_(mean, std, generator=generator)
    return tensor


def trunc_normal_(
    tensor: Tensor,
    mean: float = 0.0,
    std: float = 1.0,
    a: float = -2.0,
    b: float = 2.0,
    generator: Generator | None = None,
) -> Tensor:
    if not a < b:
        raise ValueError(f"trunc_normal_() needs a < b, but got {a} and {b}")
    low, high = (math.erf((bound - mean) / std / math.sqrt(2)) for bound in (a, b))
    nearest = (min(max(mean, a), b) - mean) / std

    def attempt() -> tuple[Tensor, Tensor]:
        """Proposes normal values where enough of them fall inside, and uniform ones elsewhere."""
        values = torch.empty_like(tensor)
        if (high - low) / 2 > 0.3:
            values.normal_(mean, std, generator=generator)
            return values, (values < a) | (values > b)
        scores = (values.uniform_(a, b, generator=generator) - mean) / std
        chances = torch.empty_like(values).uniform_(generator=generator)
        return values, chances.log() > (nearest**2 - scores * scores) / 2

    result, is_open = attempt()
    while is_open.any():
        values, is_rejected = attempt()
        result, is_open = torch.where(is_open, values, result), is_open & is_rejected
    tensor.detach().copy_(result)
    return tensor


def constant_(tensor: Tensor, val: float) -> Tensor:
    tensor.detach().fill_(val)
    return tensor


def ones_(tensor: Tensor) -> Tensor:
    return constant_(tensor, 1)


def zeros_(tensor: Tensor) -> Tensor:
    return constant_(tensor, 0)


def eye_(tensor: Tensor) -> Tensor:
    if tensor.ndim != 2:
        raise ValueError("eye_() needs a tensor with 2 dimensions")
    tensor.detach().copy_(torch.eye(*tensor.shape))
    return tensor


def _xavier_deviation(tensor: Tensor, gain: float) -> float:
    return gain * math.sqrt(2 / sum(_calculate_fan_in_and_fan_out(tensor)))


def xavier_uniform_(
    tensor: Tensor, gain: float = 1.0, generator: Generator | None = None
) -> Tensor:
    bound = math.sqrt(3) * _xavier_deviation(tensor, gain)
    return uniform_(tensor, -bound, bound, generator)


def xavier_normal_(tensor: Tensor, gain: float = 1.0, generator: Generator | None = None) -> Tensor:
    return normal_(tensor, 0.0, _xavier_deviation(tensor, gain), generator)


def _kaiming_deviation(tensor: Tensor, slope: float, mode: str, nonlinearity: str) -> float:
    if mode not in ("fan_in", "fan_out"):
        raise ValueError(f"mode must be 'fan_in' or 'fan_out', not {mode!r}")
    fan = _calculate_fan_in_and_fan_out(tensor)[mode == "fan_out"]
    return calculate_gain(nonlinearity, slope) / math.sqrt(max(fan, 1))


def kaiming_uniform_(
    tensor: Tensor,
    a: float = 0,
    mode: str = "fan_in",
    nonlinearity: str = "leaky_relu",
    generator: Generator | None = None,
) -> Tensor:
    bound = math.sqrt(3) * _kaiming_deviation(tensor, a, mode, nonlinearity)
    return uniform_(tensor, -bound, bound, generator)


def kaiming_normal_(
    tensor: Tensor,
    a: float = 0,
    mode: str = "fan_in",
    nonlinearity: str = "leaky_relu",
    generator: Generator | None = None,
) -> Tensor:
    return normal_(tensor, 0.0, _kaiming_deviation(tensor, a, mode, nonlinearity), generator)


def orthogonal_(tensor: Tensor, gain: float = 1, generator: Generator | None = None) -> Tensor:
    if tensor.ndim < 2:
        raise ValueError("Only tensors with 2 or more dimensions are supported")
    drawn = tensor.new_empty(tensor.flatten(1).shape).normal_(generator=generator)
    is_wide = drawn.shape[0] < drawn.shape[1]
    Q, R = torch.linalg.qr(drawn.T if is_wide else drawn)
    Q = Q * R.diagonal().sign() * gain
    tensor.detach().copy_((Q.T if is_wide else Q).reshape(tensor.shape))
    return tensor
