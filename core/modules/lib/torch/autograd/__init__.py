"""Reverse-mode differentiation."""

from __future__ import annotations

from collections.abc import Sequence

import torch
from _interpreter import notice
from torch import Tensor
from torch.autograd._engine import accumulate, propagate
from torch.autograd._graph import edge_of
from torch.autograd.function import Function
from torch.autograd.grad_mode import enable_grad, inference_mode, no_grad, set_grad_enabled

__all__ = [
    "Function",
    "Variable",
    "backward",
    "enable_grad",
    "grad",
    "gradcheck",
    "inference_mode",
    "no_grad",
    "set_grad_enabled",
]

Tensors = Tensor | Sequence


def _listed(tensors: Tensors) -> list[Tensor]:
    return [tensors] if torch.is_tensor(tensors) else list(tensors)


def _seed(position: int, output: Tensor, gradient: Tensor | None) -> Tensor:
    if not output.requires_grad:
        raise RuntimeError(
            f"element {position} of tensors does not require grad and does not have a grad_fn"
        )
    if gradient is None:
        if output.numel() != 1:
            raise RuntimeError("grad can be implicitly created only for scalar outputs")
        return torch.ones_like(output)
    if gradient.shape != output.shape:
        raise RuntimeError(
            f"Mismatch in shape: grad_output[{position}] has a shape of {gradient.shape} and "
            f"output[{position}] has a shape of {output.shape}."
        )
    return gradient


def _run(
    outputs: Tensors,
    gradients: Tensors | None,
    inputs: list[Tensor] | None,
    retain_graph: bool | None,
    create_graph: bool,
) -> list[Tensor | None]:
    outputs = _listed(outputs)
    gradients = [None] * len(outputs) if gradients is None else _listed(gradients)
    if len(gradients) != len(outputs):
        raise RuntimeError(f"got {len(outputs)} tensors and {len(gradients)} gradients")
    roots = [(edge_of(pair[0]), _seed(i, *pair)) for i, pair in enumerate(zip(outputs, gradients))]
    if inputs is not None and not all(input.requires_grad for input in inputs):
        raise RuntimeError("One of the differentiated Tensors does not require grad")
    goals = None if inputs is None else [edge_of(input) for input in inputs]
    with set_grad_enabled(create_graph):
        return propagate(roots, goals, create_graph if retain_graph is None else retain_graph)


def backward(
    tensors: Tensors,
    grad_tensors: Tensors | None = None,
    retain_graph: bool | None = None,
    create_graph: bool = False,
    *,
    inputs: Tensors | None = None,
) -> None:
    chosen = None if inputs is None else _listed(inputs)
    gradients = _run(tensors, grad_tensors, chosen, retain_graph, create_graph)
    with set_grad_enabled(create_graph):
        for input, gradient in zip(chosen or (), gradients):
            if gradient is not None:
                accumulate(input, gradient)


def grad(
    outputs: Tensors,
    inputs: Tensors,
    grad_outputs: Tensors | None = None,
    retain_graph: bool | None = None,
    create_graph: bool = False,
    only_inputs: bool = True,
    allow_unused: bool | None = None,
    *,
    materialize_grads: bool = False,
) -> tuple[Tensor | None, ...]:
    inputs = _listed(inputs)
    gradients = _run(outputs, grad_outputs, inputs, retain_graph, create_graph)
    for position, input in enumerate(inputs):
        if gradients[position] is None and materialize_grads:
            gradients[position] = torch.zeros_like(input)
        if gradients[position] is None and not allow_unused:
            raise RuntimeError(
                f"The differentiated Tensor at index {position} appears to not have been used in "
                "the graph. Set allow_unused=True if this is the desired behavior."
            )
    return tuple(gradients)


class detect_anomaly:
    """It only helps to find where a NaN came from, and changes no result."""

    def __init__(self, mode: bool = True, check_nan: bool = True) -> None:
        if mode:
            notice("anomaly detection is unsupported: gradients are not checked for NaNs")

    def __enter__(self) -> None:
        pass

    def __exit__(self, *exception: object) -> None:
        pass


set_detect_anomaly = detect_anomaly


def Variable(data: Tensor, requires_grad: bool = False) -> Tensor:
    return data.detach().requires_grad_(requires_grad)


def gradcheck(*arguments: object, **keywords: object) -> bool:
    from torch.autograd._gradcheck import gradcheck

    return gradcheck(*arguments, **keywords)
