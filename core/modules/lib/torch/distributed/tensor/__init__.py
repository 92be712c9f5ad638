"""Distributed tensors, as far as libraries import them and ask whether they were given one."""

import _interpreter
from torch import Tensor
from torch.distributed import DeviceMesh, _NeedsProcesses

__all__ = ["DTensor", "DeviceMesh", "Placement", "Replicate", "Shard", "distribute_module"]


class DTensor(_NeedsProcesses, Tensor):
    pass


class Placement(_NeedsProcesses):
    pass


class Replicate(Placement):
    pass


class Shard(Placement):
    pass


def distribute_module(*args: object, **kwargs: object) -> None:
    _interpreter.reject("distributing a module")
