"""Custom operators. Code runs eagerly, so fake implementations are accepted and never needed."""

from __future__ import annotations

import torch
from torch.autograd.function import Function

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    Implementation = Callable[..., Any]
    DeviceTypes = str | Sequence[str] | None


def _unchanged(function: Implementation) -> Implementation:
    return function


class Operator:
    def __init__(self, name: str, function: Implementation | None = None) -> None:
        self._name = name
        # By device type, and under None for any device.
        self._kernels = {} if function is None else {None: function}
        self._differentiable: type[Function] | None = None

    default = property(lambda self: self)

    def __repr__(self) -> str:
        return f"<Operator {self._name}>"

    def _kernel_for(self, arguments: Sequence[Any]) -> Implementation:
        on_gpu = any(isinstance(value, torch.Tensor) and value.is_cuda for value in arguments)
        device_type = "cuda" if on_gpu else "cpu"
        if kernel := self._kernels.get(device_type) or self._kernels.get(None):
            return kernel
        raise NotImplementedError(f"{self._name} has no implementation for {device_type} tensors")

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        kernel = self._kernel_for([*args, *kwargs.values()])
        if self._differentiable is None:
            return kernel(*args, **kwargs)
        import inspect

        # The backward function answers for every positional parameter, given or not.
        bound = inspect.signature(kernel).bind(*args, **kwargs)
        bound.apply_defaults()
        return self._differentiable.apply(*bound.args, (kernel, bound.kwargs))

    def register_kernel(self, device_types: DeviceTypes, fn: Implementation | None = None) -> Any:
        if fn is None:
            return lambda function: self.register_kernel(device_types, function)
        for device_type in (
            device_types if isinstance(device_types, (list, tuple)) else [device_types]
        ):
            self._kernels[device_type] = fn
        return fn

    def register_fake(self, fn: Implementation) -> Implementation:
        return fn

    def register_autograd(
        self, backward: Implementation, *, setup_context: Implementation | None = None
    ) -> None:
        self._differentiable = _as_autograd_function(backward, setup_context)


def _as_autograd_function(
    differentiate: Implementation, remember: Implementation | None
) -> type[Function]:
    class GeneratedBackward(Function):
        @staticmethod
        def forward(ctx: Any, *arguments: Any) -> Any:
            *inputs, (kernel, keywords) = arguments
            output = kernel(*inputs, **keywords)
            if remember is not None:
                named = {"keyword_only_inputs": keywords} if keywords else {}
                remember(ctx=ctx, inputs=tuple(inputs), output=output, **named)
            return output

        @staticmethod
        def backward(ctx: Any, *gradients: Any) -> tuple[Any, ...]:
            results = differentiate(ctx, *gradients)
            return *(results if isinstance(results, tuple) else [results]), None

    return GeneratedBackward


def define(
    qualname: str, schema: str | None = None, *, lib: Any = None, tags: Any = ()
) -> Operator:
    namespace, separator, name = qualname.partition("::")
    if not separator:
        raise ValueError(f"an operator's name must look like 'namespace::name', not {qualname!r}")
    operator = Operator(qualname)
    setattr(getattr(torch.ops, namespace), name, operator)
    return operator


def _find(op: str | Operator) -> Operator:
    if isinstance(op, Operator):
        return op
    namespace, _, name = op.partition("::")
    return getattr(getattr(torch.ops, namespace), name)


def custom_op(
    name: str,
    fn: Implementation | None = None,
    /,
    *,
    mutates_args: str | Sequence[str],
    device_types: DeviceTypes = None,
    schema: str | None = None,
    tags: Any = None,
) -> Any:
    def register(function: Implementation) -> Operator:
        operator = define(name)
        operator.register_kernel(device_types, function)
        return operator

    return register if fn is None else register(fn)


triton_op = custom_op
wrap_triton = capture_triton = _unchanged


def register_kernel(op: str | Operator, device_types: DeviceTypes, func: Any = None) -> Any:
    return _find(op).register_kernel(device_types, func)


def register_fake(op: str | Operator, func: Implementation | None = None, **options: Any) -> Any:
    return func or _find(op).register_fake


def register_autograd(op: str | Operator, backward: Implementation, **options: Any) -> None:
    _find(op).register_autograd(backward, **options)


def impl(qualname: str, types: str, func: Implementation | None = None, *, lib: Any = None) -> Any:
    is_general = types in ("", "default") or types.startswith("Composite")
    return register_kernel(qualname, None if is_general else types.lower(), func)


class Library:
    def __init__(self, ns: str, kind: str, dispatch_key: str = "") -> None:
        self.ns, self.dispatch_key = ns, dispatch_key

    def define(self, schema: str, alias_analysis: str = "", *, tags: Any = ()) -> str:
        name = schema.partition("(")[0].strip()
        define(f"{self.ns}::{name}")
        return name

    def impl(self, op_name: str, fn: Implementation, dispatch_key: str = "") -> None:
        impl(f"{self.ns}::{op_name}", dispatch_key or self.dispatch_key, fn)
