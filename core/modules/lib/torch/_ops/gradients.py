"""The methods of tensors that drive autograd."""

from __future__ import annotations

from collections.abc import Callable

import torch
from torch import _C, Tensor
from torch.autograd import _graph


def backward(
    self: Tensor,
    gradient: Tensor | None = None,
    retain_graph: bool | None = None,
    create_graph: bool = False,
    inputs: tuple | None = None,
) -> None:
    torch.autograd.backward(self, gradient, retain_graph, create_graph, inputs=inputs)


def detach_(self: Tensor) -> Tensor:
    if self._base is not None:
        raise RuntimeError("Can't detach views in-place. Use detach() instead.")
    _C.set_requires_grad(self, False)
    self._edge = None
    return self


def register_hook(self: Tensor, hook: Callable[[Tensor], Tensor | None]) -> _graph.HookHandle:
    if not self.requires_grad:
        raise RuntimeError("cannot register a hook on a tensor that doesn't require gradient")
    return _graph.HookHandle(_graph.hooks_of(self), hook)


def retain_grad(self: Tensor) -> None:
    if not self.requires_grad:
        raise RuntimeError("can't retain_grad on Tensor that has requires_grad=False")
    if not self.is_leaf:
        _graph.edge_of(self).retainer = self
