from __future__ import annotations

from functools import wraps
from typing import Any

_ABSENT = object()


def _cached(function: Any, maxsize: int | None, typed: bool) -> Any:
    results: dict = {}  # The least recently used comes first.
    hits = misses = 0

    @wraps(function)
    def wrapper(*args: Any, **kwargs: Any) -> Any:
        nonlocal hits, misses
        key = (*args, _ABSENT, *kwargs.items()) if kwargs else args
        if typed:
            key += tuple(map(type, [*args, *kwargs.values()]))
        elif len(key) == 1 and type(key[0]) is int:
            key = key[0]  # As in CPython, `f(1)` does not answer for `f(1.0)` or `f(True)`.
        result = results.pop(key, _ABSENT)
        if result is _ABSENT:
            misses += 1
            result = function(*args, **kwargs)
        else:
            hits += 1
        results[key] = result
        if maxsize is not None and len(results) > maxsize:
            del results[next(iter(results))]
        return result

    def cache_info() -> tuple:
        from collections import namedtuple

        info = namedtuple("CacheInfo", "hits misses maxsize currsize")
        return info(hits, misses, maxsize, len(results))

    def cache_clear() -> None:
        nonlocal hits, misses
        results.clear()
        hits = misses = 0

    wrapper.cache_info = cache_info
    wrapper.cache_clear = cache_clear
    return wrapper


def lru_cache(maxsize: Any = 128, typed: bool = False) -> Any:
    if callable(maxsize):
        return _cached(maxsize, 128, typed)
    return lambda function: _cached(function, maxsize, typed)


def cache(function: Any, /) -> Any:
    return _cached(function, None, False)


class cached_property:
    def __init__(self, func: Any) -> None:
        self.func = func
        self.__doc__ = func.__doc__

    def __set_name__(self, owner: type, name: str) -> None:
        self.attrname = name

    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        if instance is None:
            return self
        value = vars(instance)[self.attrname] = self.func(instance)
        return value
