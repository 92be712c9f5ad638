"""Collectives in a world of one process, where each is a copy or nothing at all."""

from __future__ import annotations

from enum import Enum

import _interpreter
from torch import Tensor


class ReduceOp(Enum):
    SUM, AVG, PRODUCT, MIN, MAX = range(5)


class ProcessGroup:
    def rank(self) -> int:
        return 0

    def size(self) -> int:
        return 1


class _NeedsProcesses:
    """A class that can be named and derived from, but not used."""

    def __new__(cls, *args: object, **kwargs: object) -> None:
        _interpreter.reject(f"making a {cls.__name__}", "there is only one process")


class DeviceMesh(_NeedsProcesses):
    pass


class group:
    WORLD: ProcessGroup | None = None


class Work:
    def wait(self) -> bool:
        return True


def is_available() -> bool:
    return True


def is_initialized() -> bool:
    return group.WORLD is not None


def init_process_group(
    backend: str | None = None, *, world_size: int = -1, rank: int = -1, **options: object
) -> None:
    if world_size > 1 or rank > 0:
        _interpreter.reject("a group of several processes", "use world_size=1 and rank=0")
    group.WORLD = ProcessGroup()


def destroy_process_group() -> None:
    group.WORLD = None


def _world() -> ProcessGroup:
    if group.WORLD is None:
        raise ValueError("Default process group has not been initialized: call init_process_group")
    return group.WORLD


def get_rank(group: ProcessGroup | None = None) -> int:
    return _world().rank()


def get_world_size(group: ProcessGroup | None = None) -> int:
    return _world().size()


def barrier(group: ProcessGroup | None = None, async_op: bool = False) -> Work | None:
    _world()
    return Work() if async_op else None


def all_reduce(
    tensor: Tensor,
    op: ReduceOp = ReduceOp.SUM,
    group: ProcessGroup | None = None,
    async_op: bool = False,
) -> Work | None:
    return barrier(group, async_op)


def broadcast(
    tensor: Tensor, src: int, group: ProcessGroup | None = None, async_op: bool = False
) -> Work | None:
    return barrier(group, async_op)


def all_gather_into_tensor(
    output_tensor: Tensor,
    input_tensor: Tensor,
    group: ProcessGroup | None = None,
    async_op: bool = False,
) -> Work | None:
    output_tensor.detach().copy_(input_tensor.detach().reshape(output_tensor.shape))
    return barrier(group, async_op)


def all_gather(
    tensor_list: list[Tensor],
    tensor: Tensor,
    group: ProcessGroup | None = None,
    async_op: bool = False,
) -> Work | None:
    (only,) = tensor_list
    return all_gather_into_tensor(only, tensor, group, async_op)


def reduce_scatter_tensor(
    output: Tensor,
    input: Tensor,
    op: ReduceOp = ReduceOp.SUM,
    group: ProcessGroup | None = None,
    async_op: bool = False,
) -> Work | None:
    return all_gather_into_tensor(output, input, group, async_op)
