"""Warnings, which reach the console as diagnostics."""

from __future__ import annotations

from typing import Any

import _interpreter

_ACTIONS = ("default", "error", "ignore", "always", "module", "once")

filters: list[tuple[str, str, type]] = []
_shown: set[tuple] = set()
_records: list[WarningMessage] | None = None


class WarningMessage:
    def __init__(self, message: Warning) -> None:
        self.message = message
        self.category = type(message)


def _action_for(warning: Warning) -> str:
    for action, pattern, category in filters:
        if isinstance(warning, category) and (not pattern or _opens(pattern, str(warning))):
            return action
    is_for_developers = isinstance(warning, (ImportWarning, PendingDeprecationWarning))
    return "ignore" if is_for_developers else "default"


def _opens(pattern: str, text: str) -> bool:
    import re

    return re.match(pattern, text, re.IGNORECASE) is not None


def warn(
    message: Any, category: type | None = None, stacklevel: int = 1, source: Any = None
) -> None:
    warning = message if isinstance(message, Warning) else (category or UserWarning)(message)
    action = _action_for(warning)
    if action == "error":
        raise warning
    key = type(warning), str(warning), action != "once" and _interpreter.call_steps()[-1]
    if action == "ignore" or (action != "always" and key in _shown):
        return
    _shown.add(key)
    if _records is None:
        _interpreter.warn(type(warning).__name__, str(warning))
    else:
        _records.append(WarningMessage(warning))


def filterwarnings(
    action: str,
    message: str = "",
    category: type = Warning,
    module: str = "",
    lineno: int = 0,
    append: bool = False,
) -> None:
    """A filter for some module or line is meant for a library's warnings, and matches none here."""
    if action not in _ACTIONS:
        raise ValueError(f"invalid action: {action!r}")
    if not module and not lineno:
        filters.insert(len(filters) if append else 0, (action, message, category))
    _shown.clear()


def simplefilter(
    action: str, category: type = Warning, lineno: int = 0, append: bool = False
) -> None:
    filterwarnings(action, category=category, lineno=lineno, append=append)


def resetwarnings() -> None:
    filters.clear()


class catch_warnings:
    def __init__(
        self, *, record: bool = False, action: str | None = None, category: type = Warning
    ) -> None:
        self._record = record
        self._filter = action, category

    def __enter__(self) -> list[WarningMessage] | None:
        global _records
        self._saved = list(filters), _records
        _shown.clear()
        if self._filter[0]:
            simplefilter(*self._filter)
        if self._record:
            _records = []
        return _records if self._record else None

    def __exit__(self, *failure: Any) -> None:
        global _records
        filters[:], _records = self._saved
