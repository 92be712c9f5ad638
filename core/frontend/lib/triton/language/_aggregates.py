"""Classes whose instances kernels can make, pass to helpers and carry round loops."""

from __future__ import annotations

from .core import _describe, constexpr, tensor


def _fits(value: object, annotation: object) -> bool:
    if annotation is constexpr:
        return not isinstance(value, tensor)
    return not isinstance(annotation, type) or isinstance(value, annotation)


def aggregate(cls: type) -> type:
    """The class's annotations list its fields, and its `__init__` must set each of them."""
    fields = dict(getattr(cls, "__annotations__", {}))
    initialize = cls.__init__

    def checked_init(self: object, *args: object, **kwargs: object) -> None:
        initialize(self, *args, **kwargs)
        for name in fields:
            if not hasattr(self, name):
                raise AttributeError(f"the constructor of {cls.__name__} does not set `{name}`")

    def checked_setattr(self: object, name: str, value: object) -> None:
        if name not in fields:
            raise AttributeError(f"{cls.__name__} has no field `{name}`: annotate it in the class")
        if not _fits(value, fields[name]):
            raise TypeError(
                f"the field `{name}` of {cls.__name__} is a {fields[name].__name__}, "
                f"but got {_describe(value)}"
            )
        object.__setattr__(self, name, value)

    def members(self: object) -> list:
        return [getattr(self, name) for name in fields]

    def with_members(self: object, values: tuple) -> object:
        copy = object.__new__(type(self))
        for name, value in zip(fields, values):
            object.__setattr__(copy, name, value)
        return copy

    cls.__init__ = checked_init
    cls.__setattr__ = checked_setattr
    cls._triton_members = members
    cls._triton_with_members = with_members
    cls.__triton_builtin__ = cls.__triton_aggregate__ = True
    return cls
