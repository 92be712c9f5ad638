"""Proton's labels, which scripts leave in place when they do not profile."""

from contextlib import ContextDecorator, nullcontext

import _interpreter


class scope(nullcontext, ContextDecorator):
    def __init__(self, name: str, metrics: dict | None = None) -> None:
        super().__init__()


cpu_timed_scope = scope


def start(name: str | None = None, **options: object) -> None:
    _interpreter.reject(
        "profiling with Proton", "it reads a GPU's counters; `triton.testing.do_bench` gives times"
    )


def activate(session: int | None = None) -> None:
    """No session can have started."""


deactivate = finalize = activate
