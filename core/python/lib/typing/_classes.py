"""The hints that classes derive from."""

from __future__ import annotations

from abc import ABCMeta
from collections import namedtuple
from typing import Any, Generic


class _NamedTupleType(type):
    def __new__(cls, name: str, bases: tuple, body: dict) -> type:
        if not bases:
            return super().__new__(cls, name, bases, body)
        fields = body.get("__annotations__", {})
        defaults = [body[field] for field in fields if field in body]
        if any(field in body for field in list(fields)[: len(fields) - len(defaults)]):
            raise TypeError("a namedtuple field without a default cannot follow one with a default")
        record = namedtuple(name, fields, defaults=defaults)
        for key, member in body.items():
            if key not in fields:
                setattr(record, key, member)
        return record

    def __call__(cls, name: str, fields: Any = ()) -> type:
        return type(cls)(name, (cls,), {"__annotations__": dict(fields)})


class NamedTuple(metaclass=_NamedTupleType):
    pass


class _TypedDictType(type):
    def __new__(cls, name: str, bases: tuple, body: dict, total: bool = True) -> type:
        return super().__new__(cls, name, bases, body | {"__total__": total})

    def __call__(cls, /, *args: Any, **kwargs: Any) -> Any:
        if cls is TypedDict:
            name, fields = args
            return type(cls)(name, (cls,), {"__annotations__": fields}, **kwargs)
        return dict(*args, **kwargs)


class TypedDict(metaclass=_TypedDictType):
    pass


class _ProtocolType(ABCMeta):
    def __instancecheck__(cls, value: Any) -> bool:
        if Protocol not in cls.__bases__:
            return super().__instancecheck__(value)
        methods = [name for name, member in vars(cls).items() if callable(member)]
        return all(
            hasattr(value, name) for name in [*methods, *vars(cls).get("__annotations__", ())]
        )


class Protocol(Generic, metaclass=_ProtocolType):
    pass
