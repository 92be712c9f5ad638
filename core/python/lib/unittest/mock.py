"""Replacing attributes and entries for a while, and stand-ins that record their calls."""

from __future__ import annotations

from collections import namedtuple
from collections.abc import Callable
from functools import wraps
from pkgutil import resolve_name
from typing import Any

from pytest._fixtures import MonkeyPatch

DEFAULT = object()
_Call = namedtuple("call", "args kwargs")


def call(*args: Any, **kwargs: Any) -> _Call:
    return _Call(args, kwargs)


class Mock:
    def __init__(
        self,
        *,
        side_effect: Any = None,
        return_value: Any = DEFAULT,
        wraps: Any = None,
        **attributes: Any,
    ) -> None:
        self.side_effect, self.call_args_list = side_effect or wraps, []
        vars(self).update(attributes)
        if return_value is not DEFAULT:
            self.return_value = return_value

    def __getattr__(self, name: str) -> Mock:
        if name.startswith(("_", "assert")):
            raise AttributeError(f"Mock.{name} does not exist, or is unsupported in Kernelpad")
        return vars(self).setdefault(name, Mock())

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        self.call_args_list.append(_Call(args, kwargs))
        effect = self.side_effect
        if effect is None:
            return self.return_value
        if issubclass(effect if isinstance(effect, type) else type(effect), BaseException):
            raise effect
        if callable(effect):
            return effect(*args, **kwargs)
        self.side_effect = iter(effect)
        return next(self.side_effect)

    call_count = property(lambda self: len(self.call_args_list))
    called = property(lambda self: self.call_count > 0)
    call_args = property(lambda self: self.call_args_list[-1] if self.called else None)

    def assert_called(self) -> None:
        assert self.called, "the mock was not called"

    def assert_not_called(self) -> None:
        assert not self.called, f"the mock was called {self.call_count} times"

    def assert_called_once(self) -> None:
        assert self.call_count == 1, f"the mock was called {self.call_count} times"

    def assert_called_with(self, *args: Any, **kwargs: Any) -> None:
        assert self.call_args == (args, kwargs), f"the last call was {self.call_args}"

    def assert_called_once_with(self, *args: Any, **kwargs: Any) -> None:
        self.assert_called_once()
        self.assert_called_with(*args, **kwargs)


MagicMock = Mock


class _Patch:
    """`change` makes the replacement and gives it. A decorated function gets a mock made here."""

    def __init__(self, change: Callable[[MonkeyPatch], Any], is_passed: bool = False) -> None:
        self._change, self._is_passed, self._patcher = change, is_passed, MonkeyPatch()

    def start(self) -> Any:
        return self._change(self._patcher)

    def stop(self, *failure: object) -> None:
        self._patcher.undo()

    __enter__, __exit__ = start, stop

    def __call__(self, function: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(function)
        def patched(*args: Any, **kwargs: Any) -> Any:
            with self as replacement:
                return function(*args, *[replacement] * self._is_passed, **kwargs)

        patched._mock_count = getattr(function, "_mock_count", 0) + self._is_passed
        return patched


def _attribute(place: tuple, new: Any, create: bool, settings: dict[str, Any]) -> _Patch:
    def change(patcher: MonkeyPatch) -> Any:
        replacement = Mock(**settings) if new is DEFAULT else new
        patcher.setattr(*place, replacement, raising=not create)
        return replacement

    return _Patch(change, is_passed=new is DEFAULT)


def patch(target: str, new: Any = DEFAULT, *, create: bool = False, **settings: Any) -> _Patch:
    return _attribute((target,), new, create, settings)


def _patch_object(
    target: Any, attribute: str, new: Any = DEFAULT, *, create: bool = False, **settings: Any
) -> _Patch:
    return _attribute((target, attribute), new, create, settings)


def _patch_dict(in_dict: Any, values: Any = (), clear: bool = False, **more: Any) -> _Patch:
    def change(patcher: MonkeyPatch) -> Any:
        mapping = resolve_name(in_dict) if isinstance(in_dict, str) else in_dict
        for key in list(mapping) if clear else ():
            patcher.delitem(mapping, key)
        for key, value in dict(values, **more).items():
            patcher.setitem(mapping, key, value)
        return mapping

    return _Patch(change)


patch.object, patch.dict = _patch_object, _patch_dict
