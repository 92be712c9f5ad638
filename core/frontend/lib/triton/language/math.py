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

for _name, _function in vars(libdevice).items():
    if not _name.startswith("_"):
        globals().setdefault(_name, _function)
