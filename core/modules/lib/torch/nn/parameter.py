"""The tensors that a module learns."""

from __future__ import annotations

import torch
from torch import Tensor


class Parameter(Tensor):
    def __new__(cls, data: Tensor | None = None, requires_grad: bool = True) -> Parameter:
        return Tensor._make_subclass(cls, torch.empty(0) if data is None else data, requires_grad)

    def __repr__(self) -> str:
        return f"Parameter containing:\n{self.detach().requires_grad_(self.requires_grad)!r}"

    def __deepcopy__(self, memo: dict[int, object]) -> Parameter:
        return type(self)(self.data.clone(), self.requires_grad)
