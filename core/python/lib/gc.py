"""The cycle collector. Scripts disable it only to steady timings, so it goes on running."""

import _interpreter

_is_enabled = True


def collect(generation: int = 2) -> int:
    return _interpreter.collect_garbage()


def enable() -> None:
    global _is_enabled
    _is_enabled = True


def disable() -> None:
    global _is_enabled
    _is_enabled = False


def isenabled() -> bool:
    return _is_enabled
