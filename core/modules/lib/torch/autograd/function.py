"""Operations whose backward pass a script writes itself."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

import torch
from torch import _C, Tensor
from torch.autograd._graph import Gradients, Node, Saved, attach, check_writable, edge_of, rebase
from torch.autograd.grad_mode import no_grad


class FunctionCtx:
    """Scripts set attributes of any name on it, so its own start with an underscore."""

    def __init__(self, needs_input_grad: tuple[bool, ...]) -> None:
        self.needs_input_grad = needs_input_grad
        self._to_save = self._dirty = self._constants = ()
        self._materializes = True
        self._saved: list[Saved | None] = []
        self._running: Node | None = None

    def save_for_backward(self, *tensors: Tensor | None) -> None:
        for position, tensor in enumerate(tensors):
            if tensor is not None and not torch.is_tensor(tensor):
                raise TypeError(
                    f"save_for_backward can only save variables, but argument {position} is of "
                    f"type {type(tensor).__name__}"
                )
        self._to_save = tensors

    @property
    def saved_tensors(self) -> tuple[Tensor | None, ...]:
        return tuple(saved and saved.restore(self._running) for saved in self._saved)

    def mark_dirty(self, *tensors: Tensor) -> None:
        self._dirty = tensors

    def mark_non_differentiable(self, *tensors: Tensor) -> None:
        self._constants = tensors

    def set_materialize_grads(self, value: bool) -> None:
        self._materializes = value


def _position(value: object, values: tuple) -> int | None:
    return next((i for i, other in enumerate(values) if other is value), None)


def _real(value: Any) -> Any:
    """The graph knows a complex tensor only as the pairs of its parts."""
    return value.pairs if isinstance(value, _C.ForeignTensor) else value


def _owner(value: Any) -> Any:
    base = _real(value)._base if torch.is_tensor(value) else None
    return value if base is None else base


def _as_output(gradient: Tensor | None, blank: tuple | None, materializes: bool) -> Tensor | None:
    if gradient is not None:
        return torch.view_as_complex(gradient.contiguous()) if blank[1].is_complex else gradient
    if blank is not None and materializes:
        return torch.zeros(blank[0], dtype=blank[1], device=blank[2])
    return None


class _CustomNode(Node):
    def __init__(
        self, function: type[Function], ctx: FunctionCtx, edges: list, inputs: tuple
    ) -> None:
        super().__init__(function.__name__ + "Backward", edges)
        self.function, self.ctx = function, ctx
        self.takes_tensor = [torch.is_tensor(input) for input in inputs]

    def adopt(self, outputs: tuple, inputs: tuple) -> tuple:
        """Give the results of `forward` their history, and save what it asked to."""
        ctx = self.ctx
        self.outputs = len(outputs)
        self.blanks = [
            (output.shape, output.dtype, output.device) if torch.is_tensor(output) else None
            for output in outputs
        ]
        results = tuple(
            self._adopt_one(index, output, inputs) for index, output in enumerate(outputs)
        )
        for tensor in ctx._to_save:
            index = _position(tensor, outputs)
            is_own = index is not None and tensor is not None and results[index].grad_fn is self
            is_input = (
                _position(tensor, inputs) is not None and _position(tensor, ctx._dirty) is None
            )
            ctx._saved.append(
                None
                if tensor is None
                else Saved(tensor, index if is_own and not is_input else None)
            )
        ctx._to_save = ctx._dirty = ctx._constants = ()
        return results

    def _adopt_one(self, index: int, output: Any, inputs: tuple) -> Any:
        if not torch.is_tensor(output):
            return output
        is_constant = _position(output, self.ctx._constants) is not None
        if output.is_complex() and not is_constant:
            return type(output)(attach(output.pairs.detach(), self, index))
        if is_constant or not output.is_floating_point():
            return output.detach()
        if _position(output, self.ctx._dirty) is None:
            result = attach(output.detach(), self, index)
            result._aliases_input = any(_owner(output) is _owner(input) for input in inputs)
            return result
        check_writable(output)
        if output._base is None:
            return attach(output, self, index)
        if self.outputs > 1 or output is not inputs[0]:
            raise RuntimeError(
                "a Function may modify a view only if it is its first input and only output"
            )
        rebase(output, self)
        return output

    def apply(self, gradients: Gradients, wanted: list[bool]) -> Gradients:
        given = [
            _as_output(gradient, blank, self.ctx._materializes)
            for gradient, blank in zip(gradients, self.blanks)
        ]
        self.ctx._running = self
        try:
            result = self.function.backward(self.ctx, *given)
        finally:
            self.ctx._running = None
        return self._checked(result if isinstance(result, tuple) else (result,))

    def _checked(self, results: tuple) -> tuple:
        count = len(self.edges)
        if len(results) < count or any(extra is not None for extra in results[count:]):
            raise RuntimeError(
                f"function {self.title} returned an incorrect number of gradients (expected "
                f"{count}, got {len(results)})"
            )
        for position, (result, takes_tensor) in enumerate(zip(results, self.takes_tensor), 1):
            if result is not None and not takes_tensor:
                raise RuntimeError(
                    f"function {self.title} returned a gradient different than None at position "
                    f"{position}, but the corresponding forward input was not a Variable"
                )
            if result is not None and not torch.is_tensor(result):
                raise TypeError(f"expected Variable or None (got {type(result).__name__})")
        return tuple(map(_real, results[:count]))

    def release(self) -> None:
        for saved in filter(None, self.ctx._saved):
            saved.tensor = None


class Function:
    setup_context: Callable | None = None

    @staticmethod
    def forward(*arguments: Any, **keywords: Any) -> Any:
        raise NotImplementedError(
            "You must implement the forward function for custom autograd.Function."
        )

    @staticmethod
    def backward(ctx: FunctionCtx, *gradients: Tensor) -> Any:
        raise NotImplementedError(
            "You must implement the backward function for custom autograd.Function."
        )

    @classmethod
    def apply(cls, *inputs: Any, **keywords: Any) -> Any:
        if keywords or cls.setup_context is not None:
            inputs = cls._positional(inputs, keywords)
        edges = [edge_of(_real(input)) for input in inputs] if torch.is_grad_enabled() else []
        ctx = FunctionCtx(tuple(torch.is_tensor(input) and input.requires_grad for input in inputs))
        was_enabled = _C.set_grad_enabled(False)
        try:
            if cls.setup_context is None:
                result = cls.forward(ctx, *inputs)
            else:
                result = cls.forward(*inputs)
                cls.setup_context(ctx, inputs, result)
        finally:
            _C.set_grad_enabled(was_enabled)
        if not any(edges):
            return result
        node = _CustomNode(cls, ctx, edges, inputs)
        return (
            node.adopt(result, inputs)
            if isinstance(result, tuple)
            else node.adopt((result,), inputs)[0]
        )

    @classmethod
    def _positional(cls, inputs: tuple, keywords: dict[str, Any]) -> tuple:
        import inspect

        context = (None,) if cls.setup_context is None else ()
        bound = inspect.signature(cls.forward).bind(*context, *inputs, **keywords)
        if not context:
            bound.apply_defaults()
        if bound.kwargs:
            raise TypeError(f"apply() cannot pass {', '.join(bound.kwargs)} by position")
        return bound.args[len(context) :]


class _Refusal(Function):
    @staticmethod
    def forward(ctx: FunctionCtx, result: Tensor, *causes: Tensor) -> Tensor:
        return result

    @staticmethod
    def backward(ctx: FunctionCtx, gradient: Tensor) -> None:
        raise RuntimeError(
            "trying to differentiate twice a function that was marked with @once_differentiable"
        )


def once_differentiable(backward: Callable) -> Callable:
    @functools.wraps(backward)
    def guarded(ctx: FunctionCtx, *gradients: Tensor) -> tuple:
        result = no_grad()(backward)(ctx, *gradients)
        results = result if isinstance(result, tuple) else (result,)
        return tuple(_Refusal.apply(each, *gradients) for each in results)

    return guarded
