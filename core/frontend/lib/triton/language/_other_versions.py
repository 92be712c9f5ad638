"""Names that Triton 3.6 lacks, from before and after it. They work, and a kernel is warned."""

from __future__ import annotations

from . import core
from .core import _describe, _fail, _resolve_axis, _warn, builtin, constexpr_function, tensor

__all__ = ["constexpr_function"]


def removed(name: str, replacement: str, function: object) -> object:
    def call(*args: object, **kwargs: object) -> object:
        _warn(f"Triton 3.6 no longer has {name}", f"write `{replacement}`")
        return function(*args, **kwargs)

    call.__name__ = name.rpartition(".")[2]
    return builtin(call)


_experimental_make_tensor_descriptor = removed(
    "tl._experimental_make_tensor_descriptor",
    "tl.make_tensor_descriptor",
    core.make_tensor_descriptor,
)


@builtin
def squeeze(x: tensor, dim: int) -> tensor:
    _warn("tl.squeeze needs a newer Triton than 3.6", "`tl.reshape` works in every version")
    axis = _resolve_axis(x, dim)
    if x.shape[axis] != 1:
        _fail(f"axis {dim} of {_describe(x)} does not have size 1", "reduce it with `tl.sum`", x)
    return core.reshape(x, x.shape[:axis] + x.shape[axis + 1 :])


@builtin
def unsqueeze(x: tensor, dim: int) -> tensor:
    _warn("tl.unsqueeze needs a newer Triton than 3.6", "`tl.expand_dims` works in every version")
    return core.expand_dims(x, dim)
