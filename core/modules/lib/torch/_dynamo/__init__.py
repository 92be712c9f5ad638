"""The private spellings of `torch.compiler`."""

from torch import Tensor
from torch.compiler import allow_in_graph, disable, is_compiling, reset

__all__ = ["allow_in_graph", "disable", "is_compiling", "mark_dynamic", "reset"]


def mark_dynamic(t: Tensor, index: int | list[int], **bounds: int) -> None:
    """Eager code takes any size."""


mark_static = maybe_mark_dynamic = mark_dynamic
