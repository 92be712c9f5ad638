"""Functions on functions."""

from __future__ import annotations

from typing import Any

import _interpreter

WRAPPER_ASSIGNMENTS = ("__module__", "__name__", "__qualname__", "__doc__", "__annotations__")
WRAPPER_UPDATES = ("__dict__",)
_ABSENT = object()


def update_wrapper(
    wrapper: Any, wrapped: Any, assigned: Any = WRAPPER_ASSIGNMENTS, updated: Any = WRAPPER_UPDATES
) -> Any:
    for name in assigned:
        if (value := getattr(wrapped, name, _ABSENT)) is not _ABSENT:
            setattr(wrapper, name, value)
    for name in updated:
        getattr(wrapper, name).update(getattr(wrapped, name, {}))
    wrapper.__wrapped__ = wrapped
    return wrapper


def wraps(wrapped: Any, assigned: Any = WRAPPER_ASSIGNMENTS, updated: Any = WRAPPER_UPDATES) -> Any:
    return lambda wrapper: update_wrapper(wrapper, wrapped, assigned, updated)


def reduce(function: Any, iterable: Any, initial: Any = _ABSENT, /) -> Any:
    result = initial
    for item in iterable:
        result = item if result is _ABSENT else function(result, item)
    if result is _ABSENT:
        raise TypeError("reduce() of empty iterable with no initial value")
    return result


class partial:
    def __init__(self, func: Any, /, *args: Any, **keywords: Any) -> None:
        if not callable(func):
            raise TypeError("the first argument must be callable")
        self.func = func
        self.args = args
        self.keywords = keywords

    def __call__(self, /, *args: Any, **keywords: Any) -> Any:
        return self.func(*self.args, *args, **(self.keywords | keywords))

    def __repr__(self) -> str:
        named = [f"{name}={value!r}" for name, value in self.keywords.items()]
        return f"functools.partial({', '.join([repr(self.func), *map(repr, self.args), *named])})"


__getattr__ = _interpreter.lazy_exports(
    globals(),
    {
        "functools._caches": "cache cached_property lru_cache",
        "functools._adapters": "cmp_to_key partialmethod singledispatch total_ordering",
    },
)
