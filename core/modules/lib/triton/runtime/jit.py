"""`triton.jit`, and the stand-ins for tensors that a launch accepts."""

from __future__ import annotations

import sys

from triton._native import JITFunction, bind_grid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class _KernelKind(type):
    def __instancecheck__(cls, value: object) -> bool:
        if cls is KernelInterface and isinstance(value, JITFunction):
            return True
        return cls in type(value).__mro__


class KernelInterface(metaclass=_KernelKind):
    """Whatever can be launched as `kernel[grid](...)`. A subclass defines `run`."""

    __getitem__ = bind_grid

    def warmup(self, *args: Any, grid: Any, **kwargs: Any) -> Any:
        """Compiles without running. A torch dtype may stand for a tensor."""
        return self.run(*map(MockTensor.wrap_dtype, args), grid=grid, warmup=True, **kwargs)


def _introspect(name: str) -> Callable[..., Any]:
    def method(*args: Any) -> Any:
        from triton.runtime import _introspection

        return getattr(_introspection, name)(*args)

    return method


JITFunction.warmup = KernelInterface.warmup
JITFunction._unsafe_update_src = _introspect("replace_source")
JITFunction.src = property(_introspect("source"), JITFunction._unsafe_update_src)
for _name in ("cache_key", "params", "signature"):
    setattr(JITFunction, _name, property(_introspect(_name)))


# `kernel[grid]` launches natively. Once a script replaces `run`, it has to go by way of that.


def _launch_through_run(cls: type) -> None:
    if cls.__getitem__ is JITFunction.__getitem__:
        cls.__getitem__ = bind_grid


def _set_attribute(kernel: JITFunction, name: str, value: Any) -> None:
    object.__setattr__(kernel, name, value)
    if name == "run" and type(kernel) is JITFunction:
        kernel.__class__ = type("JITFunction", (JITFunction,), {})


def _add_pre_run_hook(kernel: JITFunction, hook: Callable[..., None]) -> None:
    if not hasattr(kernel, "pre_run_hooks"):
        launch = kernel.run

        def run(*args: Any, grid: Any, warmup: bool, **kwargs: Any) -> Any:
            for each in kernel.pre_run_hooks:
                each(*args, **kwargs)
            return launch(*args, grid=grid, warmup=warmup, **kwargs)

        kernel.pre_run_hooks, kernel.run = [], run
    kernel.pre_run_hooks.append(hook)


JITFunction.__init_subclass__ = classmethod(_launch_through_run)
JITFunction.__setattr__ = _set_attribute
JITFunction.add_pre_run_hook = _add_pre_run_hook


def jit(
    fn: Callable[..., Any] | None = None,
    *,
    version: Any = None,
    repr: Callable[..., str] | None = None,
    launch_metadata: Callable[..., Any] | None = None,
    do_not_specialize: list[int | str] | None = None,
    do_not_specialize_on_alignment: list[int | str] | None = None,
    debug: bool | None = None,
    noinline: bool | None = None,
) -> Any:
    def decorate(function: Callable[..., Any]) -> JITFunction:
        kernel = JITFunction(
            function,
            version,
            do_not_specialize,
            do_not_specialize_on_alignment,
            debug,
            noinline,
            repr,
            launch_metadata,
        )
        kernel.do_not_specialize = do_not_specialize or []
        kernel.do_not_specialize_on_alignment = do_not_specialize_on_alignment or []
        kernel.debug, kernel.noinline = debug, noinline
        return kernel

    return decorate if fn is None else decorate(fn)


class MockTensor:
    """A tensor's type without its memory, for warm-ups."""

    def __init__(self, dtype: Any, shape: list[int] | None = None) -> None:
        self.dtype = dtype
        self.shape = [1] if shape is None else shape

    @staticmethod
    def wrap_dtype(arg: Any) -> Any:
        torch = sys.modules.get("torch")
        return MockTensor(arg) if torch and isinstance(arg, torch.dtype) else arg

    @staticmethod
    def data_ptr() -> int:
        return 0


class TensorWrapper:
    """A tensor's memory under another element type. Other attributes are the tensor's."""

    def __init__(self, base: Any, dtype: Any) -> None:
        self.base = base
        self.dtype = dtype

    def __getattr__(self, name: str) -> Any:
        return getattr(self.base, name)

    def __repr__(self) -> str:
        return f"TensorWrapper[{self.dtype}]({self.base})"

    def clone(self) -> TensorWrapper:
        return TensorWrapper(self.base.clone(), self.dtype)

    def copy_(self, other: TensorWrapper) -> None:
        self.base.copy_(other.base)

    def cpu(self) -> TensorWrapper:
        return self.to("cpu")

    def new_empty(self, sizes: Any) -> TensorWrapper:
        return TensorWrapper(self.base.new_empty(sizes), self.dtype)

    def to(self, device: Any) -> TensorWrapper:
        return TensorWrapper(self.base.to(device), self.dtype)


def reinterpret(tensor: Any, dtype: Any) -> Any:
    if isinstance(tensor, TensorWrapper):
        return tensor.base if dtype == tensor.base.dtype else TensorWrapper(tensor.base, dtype)
    if not hasattr(tensor, "data_ptr"):
        raise TypeError(f"reinterpret() needs a tensor, not {type(tensor).__name__}")
    return TensorWrapper(tensor, dtype)


def get_cuda_stream(idx: int | None = None) -> int:
    """Triton 2's spelling of the driver's `get_current_stream`."""
    return 0
