"""Normalisation layers."""

from __future__ import annotations

import torch
import torch.nn.functional as F
from torch import Tensor
from torch.nn.modules.module import Module
from torch.nn.parameter import Parameter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any


class _Norm(Module):
    """A norm with an optional weight, which starts as ones, and bias, which starts as zeros."""

    def __init__(
        self,
        shape: int | Sequence[int],
        eps: float | None,
        wanted: dict[str, bool],
        **placement: Any,
    ) -> None:
        super().__init__()
        self.eps = eps
        for name, is_wanted in wanted.items():
            values = Parameter(torch.empty(shape, **placement)) if is_wanted else None
            self.register_parameter(name, values)
        _Norm.reset_parameters(self)

    def reset_parameters(self) -> None:
        for name, value in (("weight", 1), ("bias", 0)):
            if (parameter := self._parameters.get(name)) is not None:
                parameter.detach().fill_(value)


def _as_shape(sizes: int | Sequence[int]) -> tuple[int, ...]:
    return tuple(sizes) if isinstance(sizes, (tuple, list)) else (sizes,)


class LayerNorm(_Norm):
    def __init__(
        self,
        normalized_shape: int | Sequence[int],
        eps: float = 1e-5,
        elementwise_affine: bool = True,
        bias: bool = True,
        device: torch.device | None = None,
        dtype: torch.dtype | None = None,
    ) -> None:
        wanted = {"weight": elementwise_affine, "bias": elementwise_affine and bias}
        super().__init__(normalized_shape, eps, wanted, device=device, dtype=dtype)
        self.normalized_shape = _as_shape(normalized_shape)
        self.elementwise_affine = elementwise_affine

    def forward(self, input: Tensor) -> Tensor:
        return F.layer_norm(input, self.normalized_shape, self.weight, self.bias, self.eps)

    def extra_repr(self) -> str:
        affine = f"elementwise_affine={self.elementwise_affine}, bias={self.bias is not None}"
        return f"{self.normalized_shape}, eps={self.eps}, {affine}"


class RMSNorm(_Norm):
    def __init__(
        self,
        normalized_shape: int | Sequence[int],
        eps: float | None = None,
        elementwise_affine: bool = True,
        device: torch.device | None = None,
        dtype: torch.dtype | None = None,
    ) -> None:
        wanted = {"weight": elementwise_affine}
        super().__init__(normalized_shape, eps, wanted, device=device, dtype=dtype)
        self.normalized_shape = _as_shape(normalized_shape)
        self.elementwise_affine = elementwise_affine

    def forward(self, x: Tensor) -> Tensor:
        return F.rms_norm(x, self.normalized_shape, self.weight, self.eps)

    def extra_repr(self) -> str:
        affine = f"elementwise_affine={self.elementwise_affine}"
        return f"{self.normalized_shape}, eps={self.eps}, {affine}"


class GroupNorm(_Norm):
    def __init__(
        self,
        num_groups: int,
        num_channels: int,
        eps: float = 1e-5,
        affine: bool = True,
        device: torch.device | None = None,
        dtype: torch.dtype | None = None,
        *,
        bias: bool = True,
    ) -> None:
        if num_channels % num_groups:
            raise ValueError("num_channels must be divisible by num_groups")
        wanted = {"weight": affine, "bias": affine and bias}
        super().__init__(num_channels, eps, wanted, device=device, dtype=dtype)
        self.num_groups, self.num_channels, self.affine = num_groups, num_channels, affine

    def forward(self, input: Tensor) -> Tensor:
        return F.group_norm(input, self.num_groups, self.weight, self.bias, self.eps)

    def extra_repr(self) -> str:
        affine = f"affine={self.affine}, bias={self.bias is not None}"
        return f"{self.num_groups}, {self.num_channels}, eps={self.eps}, {affine}"


class _ChannelNorm(_Norm):
    """A norm that may keep running statistics for each channel."""

    _input_ranks: tuple[int, ...]
    _is_full_by_default: bool

    def __init__(
        self,
        num_features: int,
        eps: float = 1e-5,
        momentum: float | None = 0.1,
        affine: bool | None = None,
        track_running_stats: bool | None = None,
        device: torch.device | None = None,
        dtype: torch.dtype | None = None,
        *,
        bias: bool = True,
    ) -> None:
        affine, tracks = (
            self._is_full_by_default if option is None else option
            for option in (affine, track_running_stats)
        )
        wanted = {"weight": affine, "bias": affine and bias}
        super().__init__(num_features, eps, wanted, device=device, dtype=dtype)
        self.num_features, self.momentum = num_features, momentum
        self.affine, self.track_running_stats = affine, tracks
        statistics = {
            "running_mean": torch.zeros(num_features, device=device, dtype=dtype),
            "running_var": torch.ones(num_features, device=device, dtype=dtype),
            "num_batches_tracked": torch.tensor(0, device=device),
        }
        for name, values in statistics.items():
            self.register_buffer(name, values if tracks else None)

    def reset_running_stats(self) -> None:
        if self.track_running_stats:
            self.running_mean.zero_()
            self.running_var.fill_(1)
            self.num_batches_tracked.zero_()

    def reset_parameters(self) -> None:
        super().reset_parameters()
        self.reset_running_stats()

    def _check_input_dim(self, input: Tensor) -> None:
        if input.ndim not in self._input_ranks:
            ranks = " or ".join(f"{rank}D" for rank in self._input_ranks)
            raise ValueError(f"expected {ranks} input (got {input.ndim}D input)")

    def _arguments(self, input: Tensor) -> tuple[Any, ...]:
        """What the functions take between the input and the momentum."""
        self._check_input_dim(input)
        measures = self.training or self.running_mean is None
        is_frozen = self.training and not self.track_running_stats
        running = (None, None) if is_frozen else (self.running_mean, self.running_var)
        return *running, self.weight, self.bias, measures

    def extra_repr(self) -> str:
        return (
            f"{self.num_features}, eps={self.eps}, momentum={self.momentum}, affine={self.affine}, "
            f"bias={self.bias is not None}, track_running_stats={self.track_running_stats}"
        )


class _BatchNorm(_ChannelNorm):
    _is_full_by_default = True

    def forward(self, input: Tensor) -> Tensor:
        arguments, momentum = self._arguments(input), self.momentum
        if self.training and self.track_running_stats:
            self.num_batches_tracked += 1
            if momentum is None:
                momentum = 1 / self.num_batches_tracked.item()
        return F.batch_norm(input, *arguments, momentum or 0.0, self.eps)


class _InstanceNorm(_ChannelNorm):
    _is_full_by_default = False

    def forward(self, input: Tensor) -> Tensor:
        if input.ndim == self._input_ranks[0]:
            return self.forward(input[None])[0]
        return F.instance_norm(input, *self._arguments(input), self.momentum or 0.0, self.eps)


class BatchNorm1d(_BatchNorm):
    _input_ranks = (2, 3)


class BatchNorm2d(_BatchNorm):
    _input_ranks = (4,)


class BatchNorm3d(_BatchNorm):
    _input_ranks = (5,)


class InstanceNorm1d(_InstanceNorm):
    _input_ranks = (2, 3)


class InstanceNorm2d(_InstanceNorm):
    _input_ranks = (3, 4)


class InstanceNorm3d(_InstanceNorm):
    _input_ranks = (4, 5)
