"""The interfaces of containers. Those that mostly serve as hints are cheap to import."""

from __future__ import annotations

from abc import ABCMeta, abstractmethod
from typing import Any

import _interpreter


class _Interface(metaclass=ABCMeta):  # noqa: B024
    __class_getitem__ = classmethod(type(list[int]))

    @classmethod
    def __subclasshook__(cls, other: type) -> Any:
        """Any class with the methods that an interface lists is taken to implement it."""
        methods = vars(cls).get("_methods")
        if methods and all(_defines(other, method) for method in methods):
            return True
        return NotImplemented


def _defines(cls: type, method: str) -> bool:
    for base in cls.__mro__:
        if method in vars(base):
            return vars(base)[method] is not None
    return False


class Callable(_Interface):
    _methods = ("__call__",)


class Hashable(_Interface):
    _methods = ("__hash__",)


class Sized(_Interface):
    _methods = ("__len__",)


class Container(_Interface):
    _methods = ("__contains__",)


class Iterable(_Interface):
    _methods = ("__iter__",)


class Reversible(Iterable):
    _methods = ("__iter__", "__reversed__")


class Iterator(Iterable):
    _methods = ("__iter__", "__next__")

    def __iter__(self) -> Iterator:
        return self


class Generator(Iterator):
    _methods = ("__iter__", "__next__", "send", "throw", "close")


class Collection(Sized, Iterable, Container):
    _methods = ("__len__", "__iter__", "__contains__")


class Sequence(Reversible, Collection):
    @abstractmethod
    def __getitem__(self, index: Any) -> Any: ...

    @abstractmethod
    def __len__(self) -> int: ...

    def __iter__(self) -> Iterator:
        return map(self.__getitem__, range(len(self)))

    def __reversed__(self) -> Iterator:
        return map(self.__getitem__, reversed(range(len(self))))

    def __contains__(self, value: Any) -> bool:
        return value in iter(self)

    def index(self, value: Any, *bounds: int) -> int:
        return list(self).index(value, *bounds)

    def count(self, value: Any) -> int:
        return list(self).count(value)


for _builtin in (tuple, list, str, bytes, bytearray, range):
    Sequence.register(_builtin)

__getattr__ = _interpreter.lazy_exports(
    globals(),
    {
        "collections._mixins": """ItemsView KeysView Mapping MutableMapping MutableSequence
            MutableSet Set ValuesView"""
    },
)
