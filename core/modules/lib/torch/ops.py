"""Operators by namespace: those of `torch.library`, and PyTorch's own under `aten`."""

from __future__ import annotations

import torch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


# Overloads that PyTorch's function of the same name tells apart by their arguments.
_OVERLOADS = "Scalar Tensor Tensor_Scalar Tensor_Tensor dim dim_IntList int self".split()


def _aten(name: str) -> Any:
    for owner in (torch, torch.nn.functional, torch.Tensor):
        if callable(function := getattr(owner, name, None)):
            operator = torch.library.Operator(f"aten::{name}", function)
            vars(operator).update(dict.fromkeys(_OVERLOADS, operator))
            return operator
    return None


class _Namespace:
    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, name: str) -> Any:
        if self._name == "aten" and not name.startswith("_") and (operator := _aten(name)):
            return operator
        if self._name == "inductor" and name in ("_alloc_from_pool", "_reinterpret_tensor"):
            return getattr(torch._inductor.host, name[1:])
        raise AttributeError(f"torch.ops.{self._name}.{name} is not defined, or is unsupported")


def __getattr__(name: str) -> _Namespace:
    if name.startswith("__"):
        raise AttributeError(name)
    return globals().setdefault(name, _Namespace(name))
