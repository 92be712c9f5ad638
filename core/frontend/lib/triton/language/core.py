"""Adds to the native module of the same name."""

from __future__ import annotations

import builtins

from _interpreter import lazy_exports

from ._aggregates import aggregate as _aggregate  # noqa: F401
from .core import (
    _describe,
    _fail,
    _warn,
    builtin,
    constexpr,
    dtype,
    maximum,
    minimum,
    pointer_type,
    reshape,
    tensor,
)

CONSTEXPR_0 = constexpr(0)


class const:
    """Annotates a pointer parameter that the kernel only reads."""


class constexpr_type:
    """The type of a constant: one for each value."""

    def __init__(self, value: object) -> None:
        self.value = value

    def __eq__(self, other: object) -> bool:
        return isinstance(other, constexpr_type) and self.value == other.value

    def __hash__(self) -> int:
        return hash(self.value)

    def __repr__(self) -> str:
        return f"constexpr_type[{self.value}]"


class PropagateNan:
    """Whether `minimum`, `maximum` and `clamp` pass a NaN on (ALL) or skip it (NONE)."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __repr__(self) -> str:
        return f"PROPAGATE_NAN.{self.name}"


PropagateNan.NONE = PropagateNan("NONE")
PropagateNan.ALL = PropagateNan("ALL")


@builtin
def view(input: tensor, *shape: int) -> tensor:
    _warn("tl.view is deprecated", "write `tl.reshape(x, shape, can_reorder=True)`")
    return reshape(input, *shape)


def _extremum(name: str, of_tiles: object, values: tuple, options: dict) -> object:
    tiles = [value for value in values if isinstance(value, tensor)]
    if len(values) < 2:
        _fail(
            f"`{name}` in a kernel takes two or more values, but got "
            + (_describe(values[0]) if values else "none"),
            f"to reduce a tile, write `tl.{name}(x)`",
        )
    if not tiles:
        return getattr(builtins, name)(values, **options)
    if any(tile.shape for tile in tiles):
        _warn(f"Python's `{name}` on tiles is deprecated", f"write `tl.{of_tiles.__name__}(a, b)`")
    result = values[0]
    for value in values[1:]:
        result = of_tiles(result, value, **options)
    return result


@builtin
def builtin_min(*values: object, **options: object) -> object:
    """What `min` means in a kernel."""
    return _extremum("min", minimum, values, options)


@builtin
def builtin_max(*values: object, **options: object) -> object:
    """What `max` means in a kernel."""
    return _extremum("max", maximum, values, options)


def str_to_ty(name: str, c: object = None) -> dtype:
    """Reads a type as a kernel's signature spells it, such as "*fp32" or "i64"."""
    if not name.startswith("*"):
        return dtype(name)
    return pointer_type(str_to_ty(name[1:].removeprefix("k")), const=name.startswith("*k"))


def must_use_result(x: object, s: bool = True) -> object:
    """Triton rejects a kernel that drops the function's result. Here that goes unchecked."""
    return must_use_result if isinstance(x, str) else x


__getattr__ = lazy_exports(
    globals(), {"triton.language._printing": "builtin_print", "triton.language.standard": "cat"}
)
