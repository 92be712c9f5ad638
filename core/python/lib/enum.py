"""Enumerations."""

from __future__ import annotations

from typing import Any


class auto:
    """Stands for the next value. Flags may be joined with `|` before they have their values."""

    def __init__(self, *parts: Any) -> None:
        self.parts = parts
        self.value: Any = None

    def __or__(self, other: Any) -> auto:
        return auto(self, other)

    __ror__ = __or__

    def joined(self) -> int:
        bits = 0
        for part in self.parts:
            if isinstance(part, auto):
                part = part.joined() if part.parts else part.value
            bits |= part
        return bits


def _is_member(name: str, value: Any) -> bool:
    return not name.startswith("_") and not hasattr(type(value), "__get__")


class EnumType(type):
    def __new__(mcs, name: str, bases: tuple, body: dict, **options: Any) -> type:
        values = {key: value for key, value in body.items() if _is_member(key, value)}
        rest = {key: value for key, value in body.items() if key not in values}
        cls = super().__new__(mcs, name, bases, rest, **options)
        if getattr(cls, "__members__", None):
            raise TypeError(f"<enum {name!r}> cannot extend an enumeration that has members")
        cls.__members__ = {}
        cls._canonical_ = []
        for key, value in values.items():
            cls._add_member(key, cls._resolve(key, value))
        return cls

    def _resolve(cls, name: str, value: Any) -> Any:
        if not isinstance(value, auto):
            return value
        if value.parts:
            return value.joined()
        earlier = [member._value_ for member in cls.__members__.values()]
        value.value = cls._generate_next_value_(name, 1, len(earlier), earlier)
        return value.value

    def _create(cls, name: str | None, value: Any) -> Any:
        args = value if isinstance(value, tuple) else (value,)
        mixin = next((base for base in (int, float, str) if issubclass(cls, base)), None)
        if "__new__" in vars(cls):
            member = cls.__new__(cls, *args)
        else:
            member = mixin.__new__(cls, *args) if mixin else object.__new__(cls)
        vars(member).setdefault("_value_", value)
        member._name_ = name
        member.__init__(*args)
        return member

    def _find(cls, value: Any) -> Any:
        return next((member for member in cls._canonical_ if member._value_ == value), None)

    def _add_member(cls, name: str, value: Any) -> None:
        member = cls._find(value)
        if member is None:
            member = cls._create(name, value)
            cls._canonical_.append(member)
        setattr(cls, name, member)
        cls.__members__[name] = member

    def __call__(cls, value: Any, names: Any = None, *, start: int = 1) -> Any:
        if names is not None:
            return cls._derive(value, names, start)
        if isinstance(value, cls):
            return value
        if (member := cls._find(value)) is None and (member := cls._missing_(value)) is None:
            raise ValueError(f"{value!r} is not a valid {cls.__qualname__}")
        return member

    def _derive(cls, name: str, names: Any, start: int) -> type:
        names = names.replace(",", " ").split() if isinstance(names, str) else names
        if not isinstance(names, dict) and all(isinstance(key, str) for key in names):
            values: list[Any] = []
            for key in names:
                values.append(cls._generate_next_value_(key, start, len(values), values))
            names = zip(names, values)
        return type(cls)(name, (cls,), dict(names))

    def __setattr__(cls, name: str, value: Any) -> None:
        if name in vars(cls).get("__members__", ()):
            raise AttributeError(f"cannot reassign member {name!r}")
        super().__setattr__(name, value)

    def __getitem__(cls, name: str) -> Any:
        return cls.__members__[name]

    def __iter__(cls) -> Any:
        return (member for member in cls._canonical_ if member._is_listed())

    def __reversed__(cls) -> Any:
        return reversed(list(cls))

    def __len__(cls) -> int:
        return sum(1 for _ in cls)

    def __bool__(cls) -> bool:
        return True

    def __contains__(cls, value: Any) -> bool:
        return isinstance(value, cls) or cls._find(value) is not None

    def __repr__(cls) -> str:
        return f"<{'flag' if issubclass(cls, Flag) else 'enum'} {cls.__name__!r}>"


EnumMeta = EnumType


class Enum(metaclass=EnumType):
    def __init__(self, *args: Any) -> None:
        """A subclass may take the parts of a member's value here."""

    def __init_subclass__(cls) -> None:
        # A mixed-in `str` or `int` is the first base, but must not decide how members look.
        enums = [base for base in cls.__mro__ if isinstance(base, EnumType)]
        for name in ("__repr__", "__str__", "__format__"):
            setattr(cls, name, next(vars(base)[name] for base in enums if name in vars(base)))

    @property
    def name(self) -> str:
        return self._name_

    @property
    def value(self) -> Any:
        return self._value_

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list) -> Any:
        return max(last_values) + 1 if last_values else start

    @classmethod
    def _missing_(cls, value: Any) -> Any:
        return None

    def _is_listed(self) -> bool:
        return True

    def __repr__(self) -> str:
        label = type(self).__name__ + (f".{self._name_}" if self._name_ else "")
        return f"<{label}: {self._value_!r}>"

    def __str__(self) -> str:
        return type(self).__name__ + (f".{self._name_}" if self._name_ else f"({self._value_!r})")

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __copy__(self) -> Enum:
        return self

    def __deepcopy__(self, memo: dict) -> Enum:
        return self


class ReprEnum(Enum):
    def __str__(self) -> str:
        return str(self._value_)

    def __format__(self, spec: str) -> str:
        return format(self._value_, spec)


class IntEnum(int, ReprEnum):
    pass


class StrEnum(str, ReprEnum):
    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list) -> str:
        return name.lower()


class Flag(Enum):
    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list) -> int:
        return 1 << max(last_values).bit_length() if last_values else start

    @classmethod
    def _missing_(cls, value: Any) -> Any:
        parts = [member for member in cls if member._value_ & value]
        names = [part._name_ for part in parts]
        if unknown := value - sum(part._value_ for part in parts):
            if not issubclass(cls, int):
                return None
            names += [str(unknown)] if names else []
        cls._canonical_.append(cls._create("|".join(names) or None, value))
        return cls._canonical_[-1]

    def _is_listed(self) -> bool:
        return self._value_.bit_count() == 1 and self._name_ is not None

    def _combine(self, other: Any, combine: Any) -> Any:
        if not isinstance(other, int if isinstance(self, int) else type(self)):
            return NotImplemented
        return type(self)(combine(self._value_, getattr(other, "_value_", other)))

    def __or__(self, other: Any) -> Any:
        return self._combine(other, lambda a, b: a | b)

    def __and__(self, other: Any) -> Any:
        return self._combine(other, lambda a, b: a & b)

    def __xor__(self, other: Any) -> Any:
        return self._combine(other, lambda a, b: a ^ b)

    def __invert__(self) -> Flag:
        return type(self)(sum(member._value_ for member in type(self)) & ~self._value_)

    def __contains__(self, other: Flag) -> bool:
        return other._value_ & self._value_ == other._value_

    def __iter__(self) -> Any:
        return (member for member in type(self) if member in self)

    def __len__(self) -> int:
        return self._value_.bit_count()

    def __bool__(self) -> bool:
        return self._value_ != 0


class IntFlag(int, ReprEnum, Flag):
    __or__ = __ror__ = Flag.__or__
    __and__ = __rand__ = Flag.__and__
    __xor__ = __rxor__ = Flag.__xor__
    __invert__ = Flag.__invert__


def unique(cls: type) -> type:
    aliases = [f"{name} -> {m.name}" for name, m in cls.__members__.items() if name != m.name]
    if aliases:
        raise ValueError(f"duplicate values found in {cls!r}: {', '.join(aliases)}")
    return cls
