from __future__ import annotations

from functools import partial, wraps
from typing import Any, get_args, get_type_hints


class partialmethod(partial):
    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        if instance is None:
            return lambda instance, *args, **kwargs: self.__get__(instance)(*args, **kwargs)
        return partial(self.func, instance, *self.args, **self.keywords)


# The outcomes for which each comparison holds: less, equal or greater.
_ORDERINGS = {"__lt__": "<", "__le__": "<=", "__gt__": ">", "__ge__": ">="}


def _derived_comparison(known: str, wanted: str) -> Any:
    def compare(self: Any, other: Any) -> Any:
        holds = getattr(self, known)(other)
        if holds is NotImplemented:
            return holds
        is_less = bool(holds) == ("<" in _ORDERINGS[known])
        return ("=" if self == other else "<" if is_less else ">") in _ORDERINGS[wanted]

    return compare


def total_ordering(cls: type) -> type:
    known = [
        name for name in _ORDERINGS if getattr(cls, name, None) is not getattr(object, name, None)
    ]
    if not known:
        raise ValueError("must define at least one ordering operation: < > <= >=")
    for name in _ORDERINGS.keys() - known:
        setattr(cls, name, _derived_comparison(known[0], name))
    return cls


def cmp_to_key(mycmp: Any) -> type:
    @total_ordering
    class Key:
        def __init__(self, obj: Any) -> None:
            self.obj = obj

        def __lt__(self, other: Key) -> bool:
            return mycmp(self.obj, other.obj) < 0

        def __eq__(self, other: Any) -> bool:
            return mycmp(self.obj, other.obj) == 0

    return Key


def singledispatch(default: Any) -> Any:
    registry = {object: default}

    def dispatch(cls: type) -> Any:
        best = object
        for candidate in [*cls.__mro__, *registry]:
            if candidate in registry and issubclass(cls, candidate) and issubclass(candidate, best):
                best = candidate
        return registry[best]

    def register(cls: Any, function: Any = None) -> Any:
        if function is None:
            if isinstance(cls, type) or get_args(cls):
                return lambda function: register(cls, function)
            return register(next(iter(get_type_hints(cls).values())), cls)
        registry.update(dict.fromkeys(get_args(cls) or [cls], function))
        return function

    @wraps(default)
    def wrapper(first: Any, /, *args: Any, **kwargs: Any) -> Any:
        return dispatch(type(first))(first, *args, **kwargs)

    wrapper.dispatch, wrapper.register, wrapper.registry = dispatch, register, registry
    return wrapper
