"""Convolutions, as matrix products over gathered windows."""

from __future__ import annotations

import math

from torch import Tensor
from torch._composite import check_same_dtype, in_format_of, widened
from torch.nn.functional._precision import one_operation
from torch.nn.functional._windows import Windows, check_rank, per_axis

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from torch.nn.functional._windows import Sizes


def _as_batch(
    name: str, rank: int, input: Tensor, weight: Tensor, bias: Tensor | None, groups: int
) -> Tensor:
    check_rank(input, rank, name)
    check_same_dtype(f"{name}{rank}d", input, weight, bias)
    if weight.ndim != rank + 2 or groups < 1 or len(weight) % groups:
        raise RuntimeError(
            f"{name}{rank}d() cannot use a weight of size {list(weight.shape)} with groups={groups}"
        )
    batch = input if input.ndim == rank + 2 else input[None]
    channels = weight.shape[1] * groups if name == "conv" else len(weight)
    if batch.shape[1] != channels:
        raise RuntimeError(
            f"Given groups={groups} and a weight of size {list(weight.shape)}, expected the input "
            f"{list(input.shape)} to have {channels} channels, but got {batch.shape[1]}"
        )
    return widened(batch)


def _finish(output: Tensor, bias: Tensor | None, input: Tensor) -> Tensor:
    if bias is not None:
        output = output + bias.view([output.shape[1]] + [1] * (output.ndim - 2))
    output = output if output.ndim == input.ndim else output[0]
    return in_format_of(output.to(input.dtype), input)


def _convolution(rank: int) -> Callable[..., Tensor]:
    def convolve(
        input: Tensor,
        weight: Tensor,
        bias: Tensor | None = None,
        stride: Sizes = 1,
        padding: Sizes | str = 0,
        dilation: Sizes = 1,
        groups: int = 1,
    ) -> Tensor:
        batch = _as_batch("conv", rank, input, weight, bias, groups)
        windows = convolution_windows(batch.shape[2:], weight.shape[2:], stride, padding, dilation)
        filters = widened(weight).reshape(groups, len(weight) // groups, -1)
        columns = windows.gather(batch).reshape(
            len(batch), groups, filters.shape[2], math.prod(windows.counts)
        )
        output = (filters @ columns).reshape(len(batch), len(weight), *windows.counts)
        return _finish(output, bias, input)

    convolve.__name__ = f"conv{rank}d"
    return one_operation(convolve)


def convolution_windows(
    shape: Sizes, kernel: Sizes, stride: Sizes, padding: Sizes | str, dilation: Sizes
) -> Windows:
    if not isinstance(padding, str):
        return Windows(shape, kernel, stride, padding, dilation)
    if padding not in ("same", "valid"):
        raise RuntimeError(f"Invalid padding string: {padding!r}")
    windows = Windows(shape, kernel, stride, 0, dilation)
    if padding == "same":
        for axis in windows.axes:
            axis.pad_to_keep_size()
    return windows


def _transposed_convolution(rank: int) -> Callable[..., Tensor]:
    def convolve(
        input: Tensor,
        weight: Tensor,
        bias: Tensor | None = None,
        stride: Sizes = 1,
        padding: Sizes = 0,
        output_padding: Sizes = 0,
        groups: int = 1,
        dilation: Sizes = 1,
    ) -> Tensor:
        batch = _as_batch("conv_transpose", rank, input, weight, bias, groups)
        counts = batch.shape[2:]
        windows = Windows(counts, weight.shape[2:], stride, padding, dilation)
        for axis, extra in zip(windows.axes, per_axis(output_padding, rank, "output_padding")):
            if not 0 <= extra < max(axis.stride, axis.dilation):
                raise RuntimeError("output padding must be smaller than either stride or dilation")
            axis.size = (axis.size - 1) * axis.stride + axis.reach - 2 * axis.before + extra
            axis.after -= extra
        filters = widened(weight).reshape(groups, len(weight) // groups, -1).transpose(1, 2)
        columns = filters @ batch.reshape(len(batch), groups, -1, math.prod(counts))
        columns = columns.reshape(len(batch), weight.shape[1] * groups, -1, *counts)
        return _finish(windows.scatter(columns), bias, input)

    convolve.__name__ = f"conv_transpose{rank}d"
    return one_operation(convolve)


conv1d, conv2d, conv3d = map(_convolution, (1, 2, 3))
conv_transpose1d, conv_transpose2d, conv_transpose3d = map(_transposed_convolution, (1, 2, 3))


def unfold(
    input: Tensor, kernel_size: Sizes, dilation: Sizes = 1, padding: Sizes = 0, stride: Sizes = 1
) -> Tensor:
    check_rank(input, 2, "unfold")
    windows = Windows(input.shape[-2:], kernel_size, stride, padding, dilation)
    return windows.gather(input).flatten(-2).flatten(-3, -2)


def fold(
    input: Tensor,
    output_size: Sizes,
    kernel_size: Sizes,
    dilation: Sizes = 1,
    padding: Sizes = 0,
    stride: Sizes = 1,
) -> Tensor:
    size = per_axis(output_size, 2, "output_size")
    windows = Windows(size, kernel_size, stride, padding, dilation)
    places = math.prod(axis.kernel for axis in windows.axes)
    columns = widened(input).unflatten(-2, (-1, places)).unflatten(-1, windows.counts)
    return windows.scatter(columns).to(input.dtype)
