"""Automatic mixed precision."""

from __future__ import annotations

import functools

import torch
from torch import Tensor, _autocast

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def is_autocast_enabled(device_type: str = "cuda") -> bool:
    return device_type in _autocast.dtypes


def get_autocast_dtype(device_type: str) -> torch.dtype:
    default = torch.bfloat16 if device_type == "cpu" else torch.float16
    return _autocast.dtypes.get(device_type, default)


def get_autocast_gpu_dtype() -> torch.dtype:
    return get_autocast_dtype("cuda")


class autocast:
    def __init__(
        self,
        device_type: str,
        dtype: torch.dtype | None = None,
        enabled: bool = True,
        cache_enabled: bool | None = None,
    ) -> None:
        self.device_type, self.dtype, self.enabled = torch.device(device_type).type, dtype, enabled
        self._outer: list[dict[str, torch.dtype]] = []

    def __enter__(self) -> autocast:
        dtype = self.dtype or get_autocast_dtype(self.device_type)
        settings = _autocast.dtypes | {self.device_type: dtype}
        if not self.enabled:
            del settings[self.device_type]
        self._outer.append(_autocast.switch(settings))
        return self

    def __exit__(self, *exception: object) -> None:
        _autocast.switch(self._outer.pop())

    def __call__(self, function: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(function)
        def with_autocast(*args: Any, **kwargs: Any) -> Any:
            with self:
                return function(*args, **kwargs)

        return with_autocast


def custom_fwd(
    fwd: Callable[..., Any] | None = None,
    *,
    device_type: str,
    cast_inputs: torch.dtype | None = None,
) -> Callable[..., Any]:
    if fwd is None:
        return functools.partial(custom_fwd, device_type=device_type, cast_inputs=cast_inputs)

    @functools.wraps(fwd)
    def forward(ctx: Any, *args: Any, **kwargs: Any) -> Any:
        is_on = is_autocast_enabled(device_type)
        ctx._dtype = get_autocast_dtype(device_type)
        ctx._fwd_used_autocast = is_on and cast_inputs is None
        if not is_on or cast_inputs is None:
            return fwd(ctx, *args, **kwargs)
        with autocast(device_type, enabled=False):
            args, kwargs = _autocast.cast((args, kwargs), device_type, cast_inputs)
            return fwd(ctx, *args, **kwargs)

    return forward


def custom_bwd(bwd: Callable[..., Any] | None = None, *, device_type: str) -> Callable[..., Any]:
    if bwd is None:
        return functools.partial(custom_bwd, device_type=device_type)

    @functools.wraps(bwd)
    def backward(ctx: Any, *args: Any, **kwargs: Any) -> Any:
        with autocast(device_type, ctx._dtype, ctx._fwd_used_autocast):
            return bwd(ctx, *args, **kwargs)

    return backward


class GradScaler:
    """Scales the loss so that fp16 gradients do not underflow, and skips steps that overflow."""

    def __init__(
        self,
        device: str = "cuda",
        init_scale: float = 2.0**16,
        growth_factor: float = 2.0,
        backoff_factor: float = 0.5,
        growth_interval: int = 2000,
        enabled: bool = True,
    ) -> None:
        self._enabled, self._scale = enabled, init_scale if enabled else 1.0
        self._growth, self._backoff, self._interval = growth_factor, backoff_factor, growth_interval
        self._good_steps = 0
        self._is_finite: dict[torch.optim.Optimizer, bool] = {}

    def get_scale(self) -> float:
        return self._scale

    def scale(self, outputs: Tensor) -> Tensor:
        return outputs * self._scale

    def unscale_(self, optimizer: torch.optim.Optimizer) -> None:
        if optimizer in self._is_finite:
            raise RuntimeError("unscale_() has already been called since the last update()")
        parameters = [p for group in optimizer.param_groups for p in group["params"]]
        gradients = [p.grad.detach().div_(self._scale) for p in parameters if p.grad is not None]
        self._is_finite[optimizer] = all(gradient.isfinite().all() for gradient in gradients)

    def step(self, optimizer: torch.optim.Optimizer) -> None:
        if optimizer not in self._is_finite:
            self.unscale_(optimizer)
        if self._is_finite[optimizer] or not self._enabled:
            optimizer.step()

    def update(self) -> None:
        self._good_steps = self._good_steps + 1 if all(self._is_finite.values()) else 0
        self._is_finite.clear()
        if self._enabled and self._good_steps % self._interval == 0:
            self._scale *= self._growth if self._good_steps else self._backoff
