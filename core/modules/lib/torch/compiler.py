"""`torch.compile` and its hints. Code runs eagerly, which is what compiled code must equal."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def compile(model: Callable[..., Any] | None = None, **options: Any) -> Callable[..., Any]:
    return compile if model is None else model


disable = _disable_dynamo = allow_in_graph = assume_constant_result = compile


def is_compiling() -> bool:
    return False


is_dynamo_compiling = is_exporting = is_compiling


def reset() -> None:
    """There is no compiled code to forget."""
