"""Padding layers."""

from __future__ import annotations

import torch.nn.functional as F
from torch import Tensor
from torch.nn.modules.module import Module
from torch.nn.modules.utils import _ntuple


class _Pad(Module):
    _rank: int
    _mode: str

    def __init__(self, padding: int | tuple[int, ...], value: float = 0.0) -> None:
        super().__init__()
        self.padding, self.value = _ntuple(2 * self._rank)(padding), value

    def forward(self, input: Tensor) -> Tensor:
        return F.pad(input, self.padding, self._mode, self.value)

    def extra_repr(self) -> str:
        return f"padding={self.padding}, value={self.value}" if self.value else str(self.padding)


def _ranks(name: str, mode: str) -> list[type[_Pad]]:
    return [type(f"{name}{rank}d", (_Pad,), {"_rank": rank, "_mode": mode}) for rank in (1, 2, 3)]


ConstantPad1d, ConstantPad2d, ConstantPad3d = _ranks("ConstantPad", "constant")
ReflectionPad1d, ReflectionPad2d, ReflectionPad3d = _ranks("ReflectionPad", "reflect")
ReplicationPad1d, ReplicationPad2d, ReplicationPad3d = _ranks("ReplicationPad", "replicate")
ZeroPad1d, ZeroPad2d, ZeroPad3d = _ranks("ZeroPad", "constant")
