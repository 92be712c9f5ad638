"""The getters. The operators themselves are native."""

from __future__ import annotations

from typing import Any

abs = abs


def call(function: Any, /, *args: Any, **kwargs: Any) -> Any:
    return function(*args, **kwargs)


def itemgetter(key: Any, /, *more: Any) -> Any:
    if more:
        return lambda value: tuple(value[each] for each in (key, *more))
    return lambda value: value[key]


def attrgetter(path: str, /, *more: str) -> Any:
    if more:
        return lambda value: tuple(attrgetter(each)(value) for each in (path, *more))

    def follow(value: Any) -> Any:
        for name in path.split("."):
            value = getattr(value, name)
        return value

    return follow


def methodcaller(name: str, /, *args: Any, **kwargs: Any) -> Any:
    return lambda value: getattr(value, name)(*args, **kwargs)
