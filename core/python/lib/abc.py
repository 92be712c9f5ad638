"""Abstract base classes."""

from __future__ import annotations

from typing import Any


def abstractmethod(function: Any) -> Any:
    function.__isabstractmethod__ = True
    return function


def _is_abstract(member: Any) -> bool:
    if isinstance(member, property):
        member = member.fget
    elif isinstance(member, (classmethod, staticmethod)):
        member = member.__func__
    return getattr(member, "__isabstractmethod__", False)


class ABCMeta(type):
    def __init__(cls, name: str, bases: tuple, body: dict, **options: Any) -> None:
        names = [name for name, member in body.items() if _is_abstract(member)]
        for base in bases:
            for name in getattr(base, "__abstractmethods__", ()):
                if name not in body and _is_abstract(getattr(cls, name)):
                    names.append(name)
        cls.__abstractmethods__ = frozenset(names)
        cls._abc_registry = []

    def register(cls, subclass: type) -> type:
        for base in cls.__mro__:
            if isinstance(base, ABCMeta):
                base._abc_registry.append(subclass)
        return subclass

    def __instancecheck__(cls, value: Any) -> bool:
        return cls.__subclasscheck__(type(value))

    def __subclasscheck__(cls, subclass: type) -> bool:
        hook = getattr(cls, "__subclasshook__", None)
        if hook and (verdict := hook(subclass)) is not NotImplemented:
            return verdict
        return cls in subclass.__mro__ or issubclass(subclass, tuple(cls._abc_registry))


class ABC(metaclass=ABCMeta):  # noqa: B024
    pass
