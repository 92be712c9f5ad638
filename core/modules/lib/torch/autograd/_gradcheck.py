"""Compares the gradients of a function with finite differences."""

from __future__ import annotations

from collections.abc import Callable

import torch
from torch import Tensor


class GradcheckError(RuntimeError):
    pass


def _flat_output(func: Callable, inputs: tuple) -> Tensor:
    result = func(*inputs)
    outputs = result if isinstance(result, (tuple, list)) else (result,)
    return torch.cat([output.reshape(-1) for output in outputs if output.is_floating_point()])


def _numerical(func: Callable, inputs: tuple, varied: Tensor, eps: float) -> Tensor:
    values, columns = varied.detach(), []
    for position in torch.ones_like(values).nonzero().tolist():
        at = tuple(position)
        original, samples = values[at].item(), []
        for step in (eps, -eps):
            values[at] = original + step
            samples.append(_flat_output(func, inputs).detach())
        values[at] = original
        columns.append((samples[0] - samples[1]) / (2 * eps))
    return torch.stack(columns, 1)


def _analytical(func: Callable, inputs: tuple, varied: Tensor) -> Tensor:
    rows = [
        torch.autograd.grad(element, varied, retain_graph=True, materialize_grads=True)[0].reshape(
            -1
        )
        for element in _flat_output(func, inputs)
    ]
    return torch.stack(rows)


def gradcheck(
    func: Callable,
    inputs: Tensor | tuple,
    *,
    eps: float = 1e-6,
    atol: float = 1e-5,
    rtol: float = 1e-3,
    raise_exception: bool = True,
    nondet_tol: float = 0.0,
    fast_mode: bool = False,
) -> bool:
    """Always checks the whole Jacobian, and runs each backward pass only once."""
    inputs = (inputs,) if torch.is_tensor(inputs) else tuple(inputs)
    varied = [
        (i, input) for i, input in enumerate(inputs) if getattr(input, "requires_grad", False)
    ]
    if not varied:
        raise ValueError("gradcheck expects at least one input Tensor to require gradient")
    for position, input in varied:
        numerical, analytical = (
            _numerical(func, inputs, input, eps),
            _analytical(func, inputs, input),
        )
        if torch.allclose(analytical.double(), numerical.double(), rtol, atol):
            continue
        if not raise_exception:
            return False
        raise GradcheckError(
            f"Jacobian mismatch with respect to input {position},\n"
            f"numerical:{numerical}\nanalytical:{analytical}"
        )
    return True
