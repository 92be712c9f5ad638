"""Shallow and deep copies."""

from __future__ import annotations

from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType
from typing import Any

_IMMUTABLE = (
    type(None),
    type(...),
    type(NotImplemented),
    bool,
    int,
    float,
    str,
    bytes,
    range,
    slice,
)
_SHARED = (type, FunctionType, BuiltinFunctionType, ModuleType, property)


def _blank(value: Any, convert: Any) -> Any:
    """An object of the same class, which holds only what cannot be filled in later."""
    cls = type(value)
    for base in (tuple, frozenset):
        if isinstance(value, base):
            return base.__new__(cls, map(convert, value))
    for base in (int, float, str, bytes):
        if isinstance(value, base):
            return base.__new__(cls, value)
    for base in (list, dict, set, bytearray):
        if isinstance(value, base):
            return base.__new__(cls)
    return cls(*value.args) if isinstance(value, BaseException) else object.__new__(cls)


def _rebuild(value: Any, convert: Any, memo: dict) -> Any:
    if type(value) in _IMMUTABLE or isinstance(value, _SHARED):
        return value
    if isinstance(value, MethodType):
        return MethodType(value.__func__, convert(value.__self__))
    result = memo[id(value)] = _blank(value, convert)
    if isinstance(value, dict):
        dict.update(result, [(convert(key), convert(item)) for key, item in value.items()])
    elif isinstance(value, set):
        result.update(map(convert, value))
    elif isinstance(value, (list, bytearray)):
        result.extend(map(convert, value))
    if hasattr(value, "__setstate__"):
        result.__setstate__(convert(getattr(value, "__getstate__", lambda: vars(value))()))
    else:
        for name, item in getattr(value, "__dict__", {}).items():
            vars(result)[name] = convert(item)
    return result


def copy(x: Any) -> Any:
    if hasattr(type(x), "__copy__"):
        return x.__copy__()
    return _rebuild(x, lambda item: item, {})


def deepcopy(x: Any, memo: dict | None = None) -> Any:
    memo = {} if memo is None else memo
    if id(x) not in memo:
        # Keeping the original alive keeps its id from being used again.
        memo.setdefault(id(memo), []).append(x)
        if hasattr(type(x), "__deepcopy__"):
            memo[id(x)] = x.__deepcopy__(memo)
        else:
            memo[id(x)] = _rebuild(x, lambda item: deepcopy(item, memo), memo)
    return memo[id(x)]


def replace(obj: Any, /, **changes: Any) -> Any:
    if not hasattr(obj, "__replace__"):
        raise TypeError(f"replace() does not support {type(obj).__name__} objects")
    return obj.__replace__(**changes)
