"""Convolution layers."""

from __future__ import annotations

import torch
import torch.nn.functional as F
from torch import Tensor
from torch.nn.functional._convolution import convolution_windows
from torch.nn.functional._windows import per_axis
from torch.nn.modules.linear import Projection

TYPE_CHECKING = False
if TYPE_CHECKING:
    from torch.nn.functional._windows import Sizes


class _ConvNd(Projection):
    _rank: int
    transposed = False

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Sizes,
        stride: Sizes = 1,
        padding: Sizes | str = 0,
        dilation: Sizes = 1,
        groups: int = 1,
        bias: bool = True,
        padding_mode: str = "zeros",
        device: torch.device | None = None,
        dtype: torch.dtype | None = None,
    ) -> None:
        if groups < 1 or in_channels % groups or out_channels % groups:
            raise ValueError("in_channels and out_channels must be divisible by groups")
        self.in_channels, self.out_channels, self.groups = in_channels, out_channels, groups
        self.kernel_size = per_axis(kernel_size, self._rank, "kernel_size")
        self.stride = per_axis(stride, self._rank, "stride")
        self.dilation = per_axis(dilation, self._rank, "dilation")
        self.padding = (
            padding if isinstance(padding, str) else per_axis(padding, self._rank, "padding")
        )
        self.padding_mode, self.output_padding = padding_mode, (0,) * self._rank
        rows, columns = (
            (in_channels, out_channels) if self.transposed else (out_channels, in_channels)
        )
        shape = (rows, columns // groups, *self.kernel_size)
        super().__init__(shape, out_channels, bias, device=device, dtype=dtype)

    def forward(self, input: Tensor) -> Tensor:
        padding = self.padding
        if self.padding_mode != "zeros":
            geometry = self.kernel_size, self.stride, padding, self.dilation
            margins = convolution_windows(input.shape[-self._rank :], *geometry).margins()
            input, padding = F.pad(input, margins, self.padding_mode), 0
        convolve = getattr(F, f"conv{self._rank}d")
        return convolve(
            input, self.weight, self.bias, self.stride, padding, self.dilation, self.groups
        )

    def extra_repr(self) -> str:
        options = (
            ("kernel_size", self.kernel_size, True),
            ("stride", self.stride, True),
            ("padding", self.padding, any(self.padding)),
            ("dilation", self.dilation, max(self.dilation) > 1),
            ("output_padding", self.output_padding, any(self.output_padding)),
            ("groups", self.groups, self.groups > 1),
            ("bias", False, self.bias is None),
            ("padding_mode", self.padding_mode, self.padding_mode != "zeros"),
        )
        shown = ", ".join(f"{name}={value}" for name, value, is_shown in options if is_shown)
        return f"{self.in_channels}, {self.out_channels}, {shown}"


class _ConvTransposeNd(_ConvNd):
    transposed = True

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Sizes,
        stride: Sizes = 1,
        padding: Sizes = 0,
        output_padding: Sizes = 0,
        groups: int = 1,
        bias: bool = True,
        dilation: Sizes = 1,
        *,
        device: torch.device | None = None,
        dtype: torch.dtype | None = None,
    ) -> None:
        geometry = kernel_size, stride, padding, dilation
        super().__init__(in_channels, out_channels, *geometry, groups, bias, "zeros", device, dtype)
        self.output_padding = per_axis(output_padding, self._rank, "output_padding")

    def forward(self, input: Tensor) -> Tensor:
        options = self.stride, self.padding, self.output_padding, self.groups, self.dilation
        return getattr(F, f"conv_transpose{self._rank}d")(input, self.weight, self.bias, *options)


class Conv1d(_ConvNd):
    _rank = 1


class Conv2d(_ConvNd):
    _rank = 2


class Conv3d(_ConvNd):
    _rank = 3


class ConvTranspose1d(_ConvTransposeNd):
    _rank = 1


class ConvTranspose2d(_ConvTransposeNd):
    _rank = 2


class ConvTranspose3d(_ConvTransposeNd):
    _rank = 3
