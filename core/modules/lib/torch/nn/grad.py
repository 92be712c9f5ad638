"""The gradients of convolutions, for backward passes that are written by hand."""

from __future__ import annotations

import torch
import torch.nn.functional as F
from torch import Tensor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any


def _pull_back(apply: Callable[[Tensor], Tensor], size: Sequence[int], grad: Tensor) -> Tensor:
    """`apply` is linear, so its gradient is the same wherever it is taken."""
    with torch.enable_grad():
        point = grad.new_zeros(size, requires_grad=True)
        return torch.autograd.grad(apply(point), point, grad)[0]


def _input_gradient(convolve: Callable[..., Tensor]) -> Callable[..., Tensor]:
    def gradient(
        input_size: Sequence[int], weight: Tensor, grad_output: Tensor, *args: Any, **kwargs: Any
    ) -> Tensor:
        return _pull_back(
            lambda x: convolve(x, weight, None, *args, **kwargs), input_size, grad_output
        )

    return gradient


def _weight_gradient(convolve: Callable[..., Tensor]) -> Callable[..., Tensor]:
    def gradient(
        input: Tensor, weight_size: Sequence[int], grad_output: Tensor, *args: Any, **kwargs: Any
    ) -> Tensor:
        return _pull_back(
            lambda w: convolve(input, w, None, *args, **kwargs), weight_size, grad_output
        )

    return gradient


_CONVOLUTIONS = F.conv1d, F.conv2d, F.conv3d
conv1d_input, conv2d_input, conv3d_input = map(_input_gradient, _CONVOLUTIONS)
conv1d_weight, conv2d_weight, conv3d_weight = map(_weight_gradient, _CONVOLUTIONS)
