"""Exceptions as text. Each carries its own call path, so no traceback objects are needed."""

from __future__ import annotations

import sys
from typing import Any

import _interpreter


def _format_steps(steps: list[tuple]) -> list[str]:
    return [
        f'  File "{file}", line {line}, in {function}\n    {text.strip()}\n'
        for file, line, function, text in steps
    ]


def format_exception_only(exc: Any, /, value: Any = None) -> list[str]:
    error = exc if value is None else value
    name = type(error).__qualname__
    summary = f"{name}: {error}" if str(error) else name
    return [f"{line}\n" for line in [summary, *getattr(error, "__notes__", ())]]


def format_exception(exc: Any, /, value: Any = None, tb: Any = None) -> list[str]:
    error = exc if value is None else value
    steps = [] if error is None else _format_steps(_interpreter.exception_steps(error))
    heading = ["Traceback (most recent call last):\n"] if steps else []
    return heading + steps + format_exception_only(error)


def print_exception(exc: Any, /, value: Any = None, tb: Any = None, *, file: Any = None) -> None:
    print("".join(format_exception(exc, value)), end="", file=file or sys.stderr)


def format_exc() -> str:
    return "".join(format_exception(sys.exception()))


def print_exc(*, file: Any = None) -> None:
    print_exception(sys.exception(), file=file)


def format_stack() -> list[str]:
    return _format_steps(_interpreter.call_steps())


def print_stack(*, file: Any = None) -> None:
    print("".join(format_stack()), end="", file=file or sys.stderr)
