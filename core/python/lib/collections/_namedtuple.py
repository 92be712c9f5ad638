from __future__ import annotations

from typing import Any

import _interpreter


class _Methods:
    """Copied into each named tuple, whose only base is `tuple`."""

    @classmethod
    def _make(cls, values: Any) -> Any:
        return cls(*values)

    def _asdict(self) -> dict:
        return dict(zip(self._fields, self))

    def _replace(self, /, **changes: Any) -> Any:
        values = [changes.pop(name, value) for name, value in zip(self._fields, self)]
        if changes:
            raise TypeError(f"Got unexpected field names: {list(changes)}")
        return tuple.__new__(type(self), values)

    __replace__ = _replace

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in zip(self._fields, self))
        return f"{type(self).__name__}({fields})"


def _field_names(given: Any, rename: bool) -> tuple[str, ...]:
    names = given.replace(",", " ").split() if isinstance(given, str) else list(map(str, given))
    for index, name in enumerate(names):
        if not name.isidentifier() or name.startswith("_") or name in names[:index]:
            if not rename:
                raise ValueError(f"Field names must be distinct, public identifiers: {name!r}")
            names[index] = f"_{index}"
    return tuple(names)


def namedtuple(
    typename: str,
    field_names: Any,
    *,
    rename: bool = False,
    defaults: Any = None,
    module: str | None = None,
) -> type:
    fields = _field_names(field_names, rename)
    defaults = tuple(defaults or ())
    if len(defaults) > len(fields):
        raise TypeError("Got more default values than field names")
    listed = "".join(f"{name}, " for name in fields)
    new = eval(f"lambda _cls, {listed}: _new(_cls, ({listed}))", {"_new": tuple.__new__})
    new.__qualname__ = f"{typename}.__new__"
    new.__defaults__ = defaults
    body = {
        "__module__": module or _interpreter.frame_globals(1).get("__name__"),
        "__new__": new,
        "__match_args__": fields,
        "_fields": fields,
        "_field_defaults": dict(zip(fields[len(fields) - len(defaults) :], defaults)),
    }
    for name in ("_make", "_asdict", "_replace", "__replace__", "__repr__"):
        body[name] = vars(_Methods)[name]
    for index, name in enumerate(fields):
        body[name] = property(lambda self, index=index: self[index])
    return type(typename, (tuple,), body)
