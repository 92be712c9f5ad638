"""Variables of a script's one context."""

from typing import Any

_UNSET = object()


class Token:
    def __init__(self, old_value: Any) -> None:
        self.old_value = old_value


class ContextVar:
    __class_getitem__ = classmethod(type(list[int]))

    def __init__(self, name: str, *, default: Any = _UNSET) -> None:
        self.name, self._default, self._value = name, default, _UNSET

    def get(self, default: Any = _UNSET, /) -> Any:
        for value in (self._value, default, self._default):
            if value is not _UNSET:
                return value
        raise LookupError(self.name)

    def set(self, value: Any) -> Token:
        token, self._value = Token(self._value), value
        return token

    def reset(self, token: Token) -> None:
        self._value = token.old_value
