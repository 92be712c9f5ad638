"""Functions to call when the script has ended."""

from collections.abc import Callable
from typing import Any

_calls: list[tuple[Callable[..., Any], tuple, dict]] = []


def register(func: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Callable[..., Any]:
    _calls.append((func, args, kwargs))
    return func


def unregister(func: Callable[..., Any]) -> None:
    _calls[:] = [call for call in _calls if call[0] != func]


def _run_exitfuncs() -> None:
    while _calls:
        function, args, kwargs = _calls.pop()
        function(*args, **kwargs)
