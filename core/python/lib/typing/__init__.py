"""Type hints. Nothing checks them, so they only record how they were written."""

from __future__ import annotations

import _interpreter

TYPE_CHECKING = False


class Any:
    pass


class _Hint:
    """A name such as `Optional`, or the same with arguments."""

    def __init__(self, name: str, args: tuple = (), origin: Any = None) -> None:
        self._name = name
        self._origin = origin
        self.__args__ = args

    @property
    def __origin__(self) -> Any:
        if isinstance(self._origin, str):
            import collections

            return getattr(collections.abc, self._origin, None) or getattr(
                collections, self._origin
            )
        return self._origin

    def __getitem__(self, args: Any) -> Any:
        args = args if isinstance(args, tuple) else (args,)
        if self is Optional or self is Union:
            return _union(*args, None) if self is Optional else _union(*args)
        if self is not Literal:
            args = tuple(type(None) if arg is None else arg for arg in args)
        return _Hint(self._name, args, self._origin or self)

    def __or__(self, other: Any) -> Any:
        return _union(self, other)

    def __ror__(self, other: Any) -> Any:
        return _union(other, self)

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, _Hint) and bool(self.__args__) and vars(self) == vars(other)
        )

    def __hash__(self) -> int:
        return hash(self._name)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.__origin__(*args, **kwargs)

    def __mro_entries__(self, bases: tuple) -> tuple:
        is_implied = self._origin is Generic and any(
            base is not self and issubclass(get_origin(base) or base, Generic) for base in bases
        )
        return () if is_implied else (self.__origin__,)

    def __instancecheck__(self, value: Any) -> bool:
        return self.__subclasscheck__(type(value))

    def __subclasscheck__(self, cls: type) -> bool:
        if self._origin is Union:
            return issubclass(cls, self.__args__)
        if self.__args__ or self._origin is None:
            raise TypeError(f"{self} cannot be used with class and instance checks")
        return issubclass(cls, self.__origin__)

    def __repr__(self) -> str:
        name, args = self._name, self.__args__
        if self._origin is Union and len(args) == 2 and type(None) in args:
            name, args = "typing.Optional", [arg for arg in args if arg is not type(None)]
        return f"{name}[{', '.join(map(_describe, args))}]" if args else name


def _describe(hint: Any) -> str:
    if not isinstance(hint, type):
        return "..." if hint is ... else repr(hint)
    return f"{hint.__module__}.{hint.__qualname__}".removeprefix("builtins.")


def _union(*hints: Any) -> Any:
    members: list[Any] = []
    for hint in hints:
        for member in hint.__args__ if get_origin(hint) is Union else [hint]:
            member = type(None) if member is None else member
            if member not in members:
                members.append(member)
    return members[0] if len(members) == 1 else _Hint("typing.Union", tuple(members), Union)


class Generic:
    def __class_getitem__(cls, args: Any) -> Any:
        return _Hint(_describe(cls), origin=cls)[args]


def get_origin(hint: Any) -> Any:
    return type(hint) if isinstance(hint, type(int | str)) else getattr(hint, "__origin__", None)


def get_args(hint: Any) -> tuple:
    return getattr(hint, "__args__", ())


def cast(hint: Any, value: Any) -> Any:
    return value


def final(definition: Any) -> Any:
    return definition


overload = override = no_type_check = runtime_checkable = final

Union = _Hint("typing.Union")
Optional = _Hint("typing.Optional")
Literal = _Hint("typing.Literal")
Tuple = _Hint("typing.Tuple", origin=tuple)
List = _Hint("typing.List", origin=list)
Dict = _Hint("typing.Dict", origin=dict)
Callable = _Hint("typing.Callable", origin="Callable")
Sequence = _Hint("typing.Sequence", origin="Sequence")

__getattr__ = _interpreter.lazy_exports(
    globals(),
    {
        "typing._hints": """AbstractSet Annotated AnyStr BinaryIO ChainMap ClassVar Collection
            Concatenate Container ContextManager Counter DefaultDict Deque Final FrozenSet Generator
            Hashable IO ItemsView Iterable Iterator KeysView LiteralString Mapping MutableMapping
            MutableSequence MutableSet Never NewType NoReturn NotRequired OrderedDict ParamSpec
            ReadOnly Required Reversible Self Set Sized SupportsFloat SupportsIndex SupportsInt Text
            TextIO Type TypeAlias TypeAliasType TypeGuard TypeIs TypeVar TypeVarTuple Unpack
            ValuesView assert_never get_type_hints""",
        "typing._classes": "NamedTuple Protocol TypedDict",
    },
)
