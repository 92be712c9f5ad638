"""Labels for a profiler. Profiling itself is unsupported."""

from contextlib import ContextDecorator, nullcontext


class record_function(nullcontext, ContextDecorator):
    def __init__(self, name: str, args: str | None = None) -> None:
        super().__init__()
