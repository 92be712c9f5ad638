"""The rounding that a fused GPU kernel has: fp32 inside, and one rounding at the end."""

from __future__ import annotations

import torch
from torch import Tensor, _autocast
from torch._composite import check_same_dtype, widened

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
    run.__module__, run.__wrapped__ = function.__module__, function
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

    run.__name__, run.__wrapped__ = name, function
    return one_operation(run)


def fused_norm(function: Callable[..., Tensor]) -> Callable[..., Tensor]:
    """Like `fused`. Parameters have the input's dtype, or are float32 beside a narrower input."""
    compute = fused(function)

    def run(input: Tensor, *args: Any, **kwargs: Any) -> Tensor:
        allowed = torch.promote_types(input.dtype, torch.float32)
        for other in (*args, *kwargs.values()):
            if isinstance(other, Tensor) and other.dtype is not allowed:
                check_same_dtype(function.__name__, input, other)
        return compute(input, *args, **kwargs)

    run.__name__, run.__wrapped__ = function.__name__, function
    return one_operation(run)
