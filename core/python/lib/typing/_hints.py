"""The less common hints."""

from __future__ import annotations

import sys
from typing import Any, _Hint


class TypeVar(_Hint):
    def __init__(self, name: str, *constraints: Any, bound: Any = None, **variance: Any) -> None:
        super().__init__(f"~{name}")
        self.__name__ = name
        self.__constraints__ = constraints
        self.__bound__ = bound


class ParamSpec(TypeVar):
    args = kwargs = Any


class TypeVarTuple(TypeVar):
    def __iter__(self) -> Any:
        yield self


class NewType(_Hint):
    def __init__(self, name: str, supertype: Any) -> None:
        super().__init__(name)
        self.__name__ = name
        self.__supertype__ = supertype

    def __call__(self, value: Any) -> Any:
        return value


class TypeAliasType(_Hint):
    def __init__(self, name: str, value: Any, *, type_params: tuple = ()) -> None:
        super().__init__(name)
        self.__name__ = name
        self.__value__ = value
        self.__type_params__ = type_params


def assert_never(value: Any) -> None:
    raise AssertionError(f"Expected code to be unreachable, but got: {value!r}")


def get_type_hints(owner: Any, globalns: dict | None = None, localns: dict | None = None) -> dict:
    hints = {}
    for part in reversed(owner.__mro__) if isinstance(owner, type) else [owner]:
        for name, hint in getattr(part, "__annotations__", {}).items():
            if isinstance(hint, str):
                hint = eval(hint, globalns or vars(sys.modules[part.__module__]), localns)
            hints[name] = type(None) if hint is None else hint
    return hints


Text = str
AnyStr = TypeVar("AnyStr", str, bytes)

_FORMS = """Annotated BinaryIO ClassVar Concatenate ContextManager Final IO LiteralString Never
    NoReturn NotRequired ReadOnly Required Self SupportsFloat SupportsIndex SupportsInt TextIO
    TypeAlias TypeGuard TypeIs Unpack"""
_COLLECTIONS = """ChainMap Collection Container Counter Generator Hashable ItemsView Iterable
    Iterator KeysView Mapping MutableMapping MutableSequence MutableSet OrderedDict Reversible Sized
    ValuesView"""
_ORIGINS = {
    "AbstractSet": "Set",
    "DefaultDict": "defaultdict",
    "Deque": "deque",
    "FrozenSet": frozenset,
    "Set": set,
    "Type": type,
    **dict.fromkeys(_FORMS.split()),
    **{name: name for name in _COLLECTIONS.split()},
}
globals().update({name: _Hint(f"typing.{name}", origin=cls) for name, cls in _ORIGINS.items()})
