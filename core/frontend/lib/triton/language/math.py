"""The math functions of `tl`. Older versions had all of libdevice here, and that still works."""

# ruff: noqa: F401

from . import libdevice
from .core import (
    abs,
    ceil,
    cos,
    div_rn,
    erf,
    exp,
    exp2,
    fdiv,
    floor,
    fma,
    log,
    log2,
    rsqrt,
    sin,
    sqrt,
    sqrt_rn,
    umulhi,
)
from .core import maximum as max
from .core import minimum as min


def __getattr__(name: str) -> object:
    from .. import language
    from ._other_versions import removed

    if not (function := getattr(libdevice, name, None)):
        advice = f": write `tl.{name}`" if name in vars(language) else ""
        raise AttributeError(f"Triton has no `tl.math.{name}`{advice}")
    replacement = f"tl.extra.libdevice.{name}"
    return globals().setdefault(name, removed(f"tl.math.{name}", replacement, function))
