"""Helpers for `with`."""

from __future__ import annotations

from functools import wraps
from typing import Any


class AbstractContextManager:
    def __enter__(self) -> Any:
        return self

    def __exit__(self, *failure: Any) -> bool:
        return False


class ContextDecorator:
    def _fresh(self) -> Any:
        return self

    def __call__(self, function: Any) -> Any:
        @wraps(function)
        def wrapper(*args: Any, **kwargs: Any) -> Any:
            with self._fresh():
                return function(*args, **kwargs)

        return wrapper


class _GeneratorContext(ContextDecorator):
    def __init__(self, start: Any) -> None:
        self._start = start
        self._generator = start()

    def _fresh(self) -> Any:
        return _GeneratorContext(self._start)

    def __enter__(self) -> Any:
        for value in self._generator:
            return value
        raise RuntimeError("generator didn't yield")

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> bool:
        if error is None:
            for _ in self._generator:
                raise RuntimeError("generator didn't stop")
            return False
        try:
            self._generator.throw(error)
        except StopIteration as stop:
            return stop is not error
        except BaseException as raised:
            if raised is error or (isinstance(error, StopIteration) and raised.__cause__ is error):
                return False
            raise
        raise RuntimeError("generator didn't stop after throw()")


def contextmanager(function: Any) -> Any:
    @wraps(function)
    def wrapper(*args: Any, **kwargs: Any) -> Any:
        return _GeneratorContext(lambda: function(*args, **kwargs))

    return wrapper


class nullcontext(AbstractContextManager):
    def __init__(self, enter_result: Any = None) -> None:
        self.enter_result = enter_result

    def __enter__(self) -> Any:
        return self.enter_result


class suppress(AbstractContextManager):
    def __init__(self, *exceptions: type) -> None:
        self._exceptions = exceptions

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> bool:
        return isinstance(error, self._exceptions)


@contextmanager
def closing(thing: Any) -> Any:
    try:
        yield thing
    finally:
        thing.close()


@contextmanager
def _redirect(stream: str, target: Any) -> Any:
    import sys

    original = getattr(sys, stream)
    setattr(sys, stream, target)
    try:
        yield target
    finally:
        setattr(sys, stream, original)


def redirect_stdout(new_target: Any) -> Any:
    return _redirect("stdout", new_target)


def redirect_stderr(new_target: Any) -> Any:
    return _redirect("stderr", new_target)


class ExitStack(AbstractContextManager):
    def __init__(self) -> None:
        self._exits: list[Any] = []

    def enter_context(self, context: Any) -> Any:
        value = context.__enter__()
        self._exits.append(context.__exit__)
        return value

    def callback(self, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        def leave(*failure: Any) -> None:
            function(*args, **kwargs)

        self._exits.append(leave)
        return function

    def pop_all(self) -> ExitStack:
        heir = ExitStack()
        heir._exits, self._exits = self._exits, []
        return heir

    def close(self) -> None:
        self.__exit__(None, None, None)

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> bool:
        pending = error
        while self._exits:
            try:
                if self._exits.pop()(None if pending is None else type(pending), pending, None):
                    pending = None
            except BaseException as raised:
                pending = raised
        if pending is not None and pending is not error:
            raise pending
        return pending is None
