"""Element types, and NumPy's rules for mixing them."""

from __future__ import annotations

import functools

import _interpreter
import numpy as np
import torch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_KINDS = {"bool": "b", "int": "i", "uint": "u", "float": "f"}
_LEVELS = {"b": 0, "i": 1, "u": 1, "f": 2}
_NAMES = "bool int8 uint8 int16 uint16 int32 uint32 int64 uint64 float16 float32 float64".split()

# Every spelling of a dtype: its names, its codes, its type in Python and its dtype in torch.
_spellings: dict[Any, dtype] = {}


class dtype:
    def __new__(cls, spec: Any) -> dtype:  # type: ignore[return]
        if found := _find(spec):
            return found
        if isinstance(spec, torch.dtype):
            raise TypeError(f"Cannot interpret '{spec}' as a data type")
        _interpreter.reject(f"the NumPy dtype {spec!r}", f"use one of {', '.join(_NAMES)}")

    @property
    def type(self) -> type:
        return getattr(np, self.name)

    def __eq__(self, other: object) -> bool:
        return other is not None and _find(other) is self

    __hash__ = object.__hash__

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"dtype('{self.name}')"

    def __deepcopy__(self, memo: dict[int, Any]) -> dtype:
        return self


def _find(spec: Any) -> dtype | None:
    if isinstance(spec, dtype):
        return spec
    if isinstance(spec, str):
        return _spellings.get(spec.lstrip("<=|"))
    if spec is None:
        return FLOAT64
    return _spellings.get(getattr(spec, "_dtype_name", spec)) if isinstance(spec, type) else None


def _define(name: str, char: str) -> None:
    new = object.__new__(dtype)
    new.name, new.char, new.in_torch = name, char, getattr(torch, name)
    new.kind, new.itemsize = _KINDS[name.rstrip("0123456789")], new.in_torch.itemsize
    new.str = f"{'|' if new.itemsize == 1 else '<'}{new.kind}{new.itemsize}"
    _spellings.update(dict.fromkeys((name, char, new.str[1:], new.in_torch), new))


for _name, _char in zip(_NAMES, "?bBhHiIlLefd"):
    _define(_name, _char)

BOOL, INT64, FLOAT64 = (_spellings[name] for name in ("bool", "int64", "float64"))
PYTHON_TYPES = {bool: BOOL, int: INT64, float: FLOAT64}
_spellings.update(PYTHON_TYPES, int=INT64, long=INT64, float=FLOAT64, double=FLOAT64)
_spellings.update(half=_spellings["e"], single=_spellings["f"], q=INT64, Q=_spellings["L"])


def dtype_of(tensor: torch.Tensor) -> dtype:
    if tensor.dtype not in _spellings:
        raise TypeError(f"NumPy has no dtype for {tensor.dtype}: convert it with .float() first")
    return _spellings[tensor.dtype]


def in_torch(spec: Any) -> torch.dtype:
    return dtype(spec).in_torch


def float_for(kind: dtype) -> dtype:
    """The smallest float that holds the values of `kind`, or else the largest."""
    return kind if kind.kind == "f" else _spellings[f"f{min(2 * kind.itemsize, 8)}"]


def promote_types(type1: Any, type2: Any) -> dtype:
    a, b = dtype(type1), dtype(type2)
    if a is b or b is BOOL or a is BOOL:
        return b if a is BOOL else a
    if "f" in (a.kind, b.kind):
        a, b = float_for(a), float_for(b)
    if a.kind == b.kind:
        return a if a.itemsize > b.itemsize else b
    signed, unsigned = (a, b) if a.kind == "i" else (b, a)
    return _spellings.get(f"i{max(signed.itemsize, 2 * unsigned.itemsize)}", FLOAT64)


def common_type(strong: list[dtype], weak: list[dtype]) -> dtype:
    """Python's own numbers are weak: they have a say only if they are of a higher kind."""
    result = functools.reduce(promote_types, strong or weak)
    for kind in weak:
        if _LEVELS[kind.kind] > _LEVELS[result.kind]:
            result = kind
    return result


def result_type(*arrays_and_dtypes: Any) -> dtype:
    weak = [PYTHON_TYPES[type(each)] for each in arrays_and_dtypes if type(each) in PYTHON_TYPES]
    others = [each for each in arrays_and_dtypes if type(each) not in PYTHON_TYPES]
    return common_type([_find(each) or np.asarray(each).dtype for each in others], weak)


def can_cast(from_: Any, to: Any, casting: str = "safe") -> bool:
    source, target = result_type(from_), dtype(to)
    return {
        "no": source is target,
        "equiv": source is target,
        "safe": promote_types(source, target) is target,
        "same_kind": "buif".index(source.kind) <= "buif".index(target.kind),
        "unsafe": True,
    }[casting]


def issubdtype(arg1: Any, arg2: Any) -> bool:
    first, second = (
        each if isinstance(each, type) and issubclass(each, np.generic) else dtype(each).type
        for each in (arg1, arg2)
    )
    return issubclass(first, second)


class finfo:
    def __init__(self, dtype: Any) -> None:
        self.dtype = result_type(dtype)
        if self.dtype.kind != "f":
            raise ValueError(f"data type {self.dtype} not inexact")
        limits = torch.finfo(self.dtype.in_torch)
        for name in ("eps", "max", "min", "tiny", "smallest_normal", "resolution"):
            setattr(self, name, self.dtype.type(getattr(limits, name)))
        self.bits = limits.bits
        self.nmant, self.precision = {16: (10, 3), 32: (23, 6), 64: (52, 15)}[self.bits]
        self.nexp = self.bits - self.nmant - 1
        self.smallest_subnormal = self.tiny * self.eps


class iinfo:
    def __init__(self, int_type: Any) -> None:
        self.dtype = result_type(int_type)
        if self.dtype.kind not in "iu":
            raise ValueError(f"Invalid integer data type {self.dtype.kind!r}.")
        limits = torch.iinfo(self.dtype.in_torch)
        self.bits, self.min, self.max = limits.bits, limits.min, limits.max
