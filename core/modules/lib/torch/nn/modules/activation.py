"""Activation layers."""

from __future__ import annotations

import torch
import torch.nn.functional as F
from torch.nn.modules._wrapper import REQUIRED, layer
from torch.nn.modules.module import Module
from torch.nn.parameter import Parameter

CELU = layer("CELU", "celu", "alpha", alpha=1.0, inplace=False)
ELU = layer("ELU", "elu", "alpha", alpha=1.0, inplace=False)
GELU = layer("GELU", "gelu", "approximate", approximate="none")
GLU = layer("GLU", "glu", "dim", dim=-1)
Hardshrink = layer("Hardshrink", "hardshrink", "lambd", lambd=0.5)
Hardsigmoid = layer("Hardsigmoid", "hardsigmoid", inplace=False)
Hardswish = layer("Hardswish", "hardswish", inplace=False)
Hardtanh = layer(
    "Hardtanh", "hardtanh", "min_val max_val", min_val=-1.0, max_val=1.0, inplace=False
)
LeakyReLU = layer("LeakyReLU", "leaky_relu", "negative_slope", negative_slope=0.01, inplace=False)
LogSigmoid = layer("LogSigmoid", "logsigmoid")
LogSoftmax = layer("LogSoftmax", "log_softmax", "dim", dim=None)
Mish = layer("Mish", "mish", inplace=False)
ReLU = layer("ReLU", "relu", inplace=False)
ReLU6 = layer("ReLU6", "relu6", inplace=False)
SELU = layer("SELU", "selu", inplace=False)
SiLU = layer("SiLU", "silu", inplace=False)
Sigmoid = layer("Sigmoid", "sigmoid")
Softmax = layer("Softmax", "softmax", "dim", dim=None)
Softmin = layer("Softmin", "softmin", "dim", dim=None)
Softplus = layer("Softplus", "softplus", "beta threshold", beta=1.0, threshold=20.0)
Softshrink = layer("Softshrink", "softshrink", "lambd", lambd=0.5)
Softsign = layer("Softsign", "softsign")
Tanh = layer("Tanh", "tanh")
Tanhshrink = layer("Tanhshrink", "tanhshrink")
Threshold = layer(
    "Threshold", "threshold", "threshold value", threshold=REQUIRED, value=REQUIRED, inplace=False
)


class PReLU(Module):
    def __init__(
        self,
        num_parameters: int = 1,
        init: float = 0.25,
        device: torch.device | None = None,
        dtype: torch.dtype | None = None,
    ) -> None:
        super().__init__()
        self.num_parameters = num_parameters
        self.weight = Parameter(torch.empty(num_parameters, device=device, dtype=dtype).fill_(init))

    def forward(self, input: torch.Tensor) -> torch.Tensor:
        return F.prelu(input, self.weight)

    def extra_repr(self) -> str:
        return f"num_parameters={self.num_parameters}"
