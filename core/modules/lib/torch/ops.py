"""Operators by namespace: those of `torch.library`, and PyTorch's own under `aten`."""

from __future__ import annotations

import torch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _Namespace:
    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, name: str) -> Any:
        if self._name == "aten" and not name.startswith("_"):
            if function := getattr(torch, name, None) or getattr(torch.nn.functional, name, None):
                return torch.library.Operator(f"aten::{name}", function)
        if self._name == "inductor" and name in ("_alloc_from_pool", "_reinterpret_tensor"):
            return getattr(torch._inductor.host, name[1:])
        raise AttributeError(f"torch.ops.{self._name}.{name} is not defined, or is unsupported")


def __getattr__(name: str) -> _Namespace:
    if name.startswith("__"):
        raise AttributeError(name)
    return globals().setdefault(name, _Namespace(name))
