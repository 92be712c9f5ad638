"""Switching gradients on and off, in a `with` block or around a function."""

from __future__ import annotations

import functools
from collections.abc import Callable
from types import GeneratorType
from typing import Any

from torch import _C


class _GradMode:
    enabled = False

    def __new__(cls, setting: Any = None, **keywords: Any) -> Any:
        # `@torch.no_grad` works without parentheses too.
        return cls()(setting) if callable(setting) else super().__new__(cls)

    def __init__(self) -> None:
        self.previous: list[bool] = []

    def __enter__(self) -> None:
        self.previous.append(_C.set_grad_enabled(self.enabled))

    def __exit__(self, *exception: object) -> None:
        _C.set_grad_enabled(self.previous.pop())

    def __call__(self, function: Callable) -> Callable:
        @functools.wraps(function)
        def in_this_mode(*arguments: Any, **keywords: Any) -> Any:
            with self:
                result = function(*arguments, **keywords)
            return self._stepping(result) if isinstance(result, GeneratorType) else result

        return in_this_mode

    def _stepping(self, generator: GeneratorType) -> Any:
        """The mode holds while the generator runs, but not between its steps."""
        sent = None
        while True:
            try:
                with self:
                    item = generator.send(sent)
            except StopIteration as end:
                return end.value
            sent = yield item


class no_grad(_GradMode):
    pass


class enable_grad(_GradMode):
    enabled = True


class inference_mode(_GradMode):
    is_active = False

    def __init__(self, mode: bool = True) -> None:
        super().__init__()
        self.enabled = not mode

    def __enter__(self) -> None:
        super().__enter__()
        self.previous.append(inference_mode.is_active)
        inference_mode.is_active = not self.enabled

    def __exit__(self, *exception: object) -> None:
        inference_mode.is_active = self.previous.pop()
        super().__exit__()


def is_inference_mode_enabled() -> bool:
    return inference_mode.is_active


class set_grad_enabled(_GradMode):
    """Takes effect at once, since it is also called as a plain function."""

    def __init__(self, mode: bool) -> None:
        super().__init__()
        self.enabled = mode
        self.original: bool | None = _C.set_grad_enabled(mode)

    def _undo_call(self) -> None:
        if self.original is not None:
            _C.set_grad_enabled(self.original)
            self.original = None

    def __enter__(self) -> None:
        self._undo_call()
        super().__enter__()

    def __call__(self, function: Callable) -> Callable:
        self._undo_call()
        return super().__call__(function)
