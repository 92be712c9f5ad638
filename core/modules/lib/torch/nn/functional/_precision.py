"""The rounding that a fused GPU kernel has: fp32 inside, and one rounding at the end."""

from __future__ import annotations

from torch import Tensor, _autocast
from torch._composite import widened

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def one_operation(function: Callable[..., Any]) -> Callable[..., Any]:
    """Makes autocast treat `function` as a whole, by its name, and not step by step."""

    def run(*args: Any, **kwargs: Any) -> Any:
        if _autocast.dtypes:
            return _autocast.call(run.__name__, function, *args, **kwargs)
        return function(*args, **kwargs)

    run.__name__ = run.__qualname__ = function.__name__
    return run


def fused(function: Callable[..., Tensor]) -> Callable[..., Tensor]:
    """Hands `function` a widened input, and rounds what it returns to the input's own dtype."""
    name = function.__name__

    def run(input: Tensor, *args: Any, **kwargs: Any) -> Tensor:
        if not isinstance(input, Tensor):
            raise TypeError(f"{name}(): 'input' must be a Tensor, not {type(input).__name__}")
        if not input.dtype.is_floating_point:
            raise NotImplementedError(f"{name}() needs a floating-point input, not {input.dtype}")
        wide = widened(input)
        result = function(wide, *args, **kwargs)
        # An in-place form has changed `wide` alone, if that is a copy.
        return input.copy_(wide) if result is wide is not input else result.to(input.dtype)

    run.__name__ = name
    return one_operation(run)


def check_same_dtype(name: str, first: Tensor, *others: Tensor | None) -> None:
    for other in others:
        if other is not None and other.dtype != first.dtype:
            raise RuntimeError(
                f"{name}() needs tensors of the same dtype, but got {first.dtype} and {other.dtype}"
            )
