"""Marks for a profiler, of which there is none to listen."""

from torch.profiler import record_function as range

__all__ = ["mark", "range", "range_pop", "range_push"]


def mark(msg: str) -> None:
    pass


range_push = mark


def range_pop() -> None:
    pass
