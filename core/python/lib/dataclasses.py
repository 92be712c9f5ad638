"""Classes made from annotated fields."""

from __future__ import annotations

import operator
from typing import Any

MISSING = object()
KW_ONLY = object()


class FrozenInstanceError(AttributeError):
    pass


class InitVar:
    def __class_getitem__(cls, hint: Any) -> type:
        return cls


class Field:
    def __init__(
        self,
        *,
        default: Any = MISSING,
        default_factory: Any = MISSING,
        init: bool = True,
        repr: bool = True,
        hash: bool | None = None,
        compare: bool = True,
        metadata: dict | None = None,
        kw_only: Any = MISSING,
    ) -> None:
        if default is not MISSING and default_factory is not MISSING:
            raise ValueError("cannot specify both default and default_factory")
        self.name = self.type = None
        self.default, self.default_factory = default, default_factory
        self.init, self.repr, self.hash, self.compare = init, repr, hash, compare
        self.metadata, self.kw_only = metadata or {}, kw_only

    def _has_default(self) -> bool:
        return self.default is not MISSING or self.default_factory is not MISSING

    def _is_stored(self) -> bool:
        return self.type is not InitVar and not _is_spelled(self.type, "InitVar")


field = Field


def _is_spelled(hint: Any, name: str) -> bool:
    return not isinstance(hint, type) and str(hint).partition("[")[0].rpartition(".")[2] == name


def _own_field(cls: type, name: str) -> Field:
    given = getattr(cls, name, MISSING)
    entry = given if isinstance(given, Field) else Field(default=given)
    if isinstance(entry.default, (list, dict, set)):
        raise ValueError(
            f"mutable default {type(entry.default)} for field {name} is not allowed: "
            "use default_factory"
        )
    if entry.default is not MISSING:
        setattr(cls, name, entry.default)
    elif name in vars(cls):
        delattr(cls, name)
    return entry


def _collect_fields(cls: type, kw_only: bool) -> dict[str, Field]:
    found: dict[str, Field] = {}
    for base in reversed(cls.__mro__[1:]):
        found.update(vars(base).get("__dataclass_fields__", {}))
    for name, hint in vars(cls).get("__annotations__", {}).items():
        if hint is KW_ONLY or _is_spelled(hint, "KW_ONLY"):
            kw_only = True
        elif not _is_spelled(hint, "ClassVar"):
            entry = found[name] = _own_field(cls, name)
            entry.name, entry.type = name, hint
            entry.kw_only = kw_only if entry.kw_only is MISSING else entry.kw_only
    return found


def _parameter_list(entries: list[Field]) -> str:
    def declare(entry: Field) -> str:
        return entry.name + (f"=_fields[{entry.name!r}].default" if entry._has_default() else "")

    ordinary = [entry for entry in entries if not entry.kw_only]
    for earlier, entry in zip(ordinary, ordinary[1:]):
        if earlier._has_default() and not entry._has_default():
            raise TypeError(
                f"non-default argument {entry.name!r} follows default argument {earlier.name!r}"
            )
    keywords = [declare(entry) for entry in entries if entry.kw_only]
    return ", ".join(["self", *map(declare, ordinary), *(["*", *keywords] if keywords else [])])


def _initial_value(entry: Field) -> str:
    if entry.default_factory is MISSING:
        return entry.name if entry.init else f"_fields[{entry.name!r}].default"
    fresh = f"_fields[{entry.name!r}].default_factory()"
    return f"{fresh} if {entry.name} is _missing else {entry.name}" if entry.init else fresh


def _make_init(cls: type, frozen: bool) -> Any:
    """Writes real source, so that the method has a real signature."""
    entries = cls.__dataclass_fields__.values()
    store = "_set(self, {!r}, {})" if frozen else "self.{} = {}"
    body = [
        store.format(entry.name, _initial_value(entry))
        for entry in entries
        if entry._is_stored() and (entry.init or entry._has_default())
    ]
    if hasattr(cls, "__post_init__"):
        passed = ", ".join(entry.name for entry in entries if not entry._is_stored())
        body.append(f"self.__post_init__({passed})")
    parameters = _parameter_list([entry for entry in entries if entry.init])
    scope = {"_fields": cls.__dataclass_fields__, "_missing": MISSING, "_set": object.__setattr__}
    exec(f"def __init__({parameters}): {'; '.join(body) or 'pass'}", scope)
    scope["__init__"].__qualname__ = f"{cls.__qualname__}.__init__"
    return scope["__init__"]


def _repr(self: Any) -> str:
    shown = [f"{entry.name}={getattr(self, entry.name)!r}" for entry in fields(self) if entry.repr]
    return f"{type(self).__qualname__}({', '.join(shown)})"


def _hash(self: Any) -> int:
    hashed = [
        entry for entry in fields(self) if (entry.compare if entry.hash is None else entry.hash)
    ]
    return hash(tuple(getattr(self, entry.name) for entry in hashed))


def _comparison(compare: Any) -> Any:
    def key(record: Any) -> list:
        return [getattr(record, entry.name) for entry in fields(record) if entry.compare]

    return lambda self, other: (
        compare(key(self), key(other)) if type(other) is type(self) else NotImplemented
    )


def _refuse_change(self: Any, name: str, *value: Any) -> None:
    raise FrozenInstanceError(f"cannot {'assign to' if value else 'delete'} field {name!r}")


def dataclass(
    cls: type | None = None,
    /,
    *,
    init: bool = True,
    repr: bool = True,
    eq: bool = True,
    order: bool = False,
    unsafe_hash: bool = False,
    frozen: bool = False,
    match_args: bool = True,
    kw_only: bool = False,
    slots: bool = False,
    weakref_slot: bool = False,
) -> Any:
    """`slots` and `weakref_slot` only save memory in CPython, and change nothing here."""

    def decorate(cls: type) -> type:
        found = cls.__dataclass_fields__ = _collect_fields(cls, kw_only)
        members: dict[str, Any] = {"__replace__": replace}
        if init:
            members["__init__"] = _make_init(cls, frozen)
        if repr:
            members["__repr__"] = _repr
        for name in ["eq"] * eq + ["lt", "le", "gt", "ge"] * order:
            members[f"__{name}__"] = _comparison(getattr(operator, name))
        if frozen:
            members["__setattr__"] = members["__delattr__"] = _refuse_change
        if match_args:
            members["__match_args__"] = tuple(
                n for n, f in found.items() if f.init and not f.kw_only
            )
        if (eq or unsafe_hash) and vars(cls).get("__hash__") is None:
            cls.__hash__ = _hash if frozen or unsafe_hash else None
        for name in members.keys() - vars(cls).keys():
            setattr(cls, name, members[name])
        return cls

    return decorate if cls is None else decorate(cls)


def is_dataclass(obj: Any) -> bool:
    return hasattr(obj if isinstance(obj, type) else type(obj), "__dataclass_fields__")


def fields(class_or_instance: Any) -> tuple[Field, ...]:
    if not is_dataclass(class_or_instance):
        raise TypeError("must be called with a dataclass type or instance")
    return tuple(filter(Field._is_stored, class_or_instance.__dataclass_fields__.values()))


def replace(obj: Any, /, **changes: Any) -> Any:
    kept = {entry.name: getattr(obj, entry.name) for entry in fields(obj) if entry.init}
    return type(obj)(**(kept | changes))


def _unpacked(value: Any, pack: Any) -> Any:
    if is_dataclass(type(value)):
        return pack([(f.name, _unpacked(getattr(value, f.name), pack)) for f in fields(value)])
    if isinstance(value, (list, tuple)):
        items = [_unpacked(item, pack) for item in value]
        return getattr(value, "_make", type(value))(items)
    if isinstance(value, dict):
        return {key: _unpacked(item, pack) for key, item in value.items()}
    import copy

    return copy.deepcopy(value)


def asdict(obj: Any, *, dict_factory: Any = dict) -> Any:
    return _unpacked(obj, dict_factory)


def astuple(obj: Any, *, tuple_factory: Any = tuple) -> Any:
    return _unpacked(obj, lambda pairs: tuple_factory([value for _, value in pairs]))
