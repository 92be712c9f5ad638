"""Read-only properties of tensors."""

from __future__ import annotations

import torch
from torch import Tensor


def T(self: Tensor) -> Tensor:
    return self.permute(list(reversed(range(self.ndim))))


def mT(self: Tensor) -> Tensor:
    return self.transpose(-2, -1)


H = T
mH = mT


def itemsize(self: Tensor) -> int:
    return self.element_size()


def nbytes(self: Tensor) -> int:
    return self.numel() * self.element_size()


def layout(self: Tensor) -> torch.layout:
    return torch.strided


def real(self: Tensor) -> Tensor:
    return self


def is_cpu(self: Tensor) -> bool:
    return not self.is_cuda


def is_sparse(self: Tensor) -> bool:
    return False


is_meta = is_sparse
is_mps = is_sparse
is_nested = is_sparse
is_quantized = is_sparse
is_xpu = is_sparse


def grad_fn(self: Tensor) -> object:
    return torch.autograd._graph.node_of(self) if self.requires_grad else None


def is_leaf(self: Tensor) -> bool:
    return grad_fn(self) is None
