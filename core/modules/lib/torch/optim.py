"""Optimisers. `foreach` and `fused` choose among equal implementations, of which there is one."""

from __future__ import annotations

import math
from collections import defaultdict

import torch
from torch import Tensor
from torch.nn.modules.module import clear_gradients

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

    Options = dict[str, Any]
    Parameters = Iterable[Tensor] | Iterable[Options]


class Optimizer:
    def __init__(self, params: Parameters, defaults: Options) -> None:
        if isinstance(params, Tensor):
            raise TypeError("an optimizer takes an iterable of tensors or of dicts, not a tensor")
        if not (groups := list(params)):
            raise ValueError("optimizer got an empty parameter list")
        if defaults.get("lr", 0) < 0:
            raise ValueError(f"Invalid learning rate: {defaults['lr']}")
        self.defaults = defaults
        self.state: dict[Tensor, Options] = defaultdict(dict)
        self.param_groups: list[Options] = []
        for group in groups if isinstance(groups[0], dict) else [{"params": groups}]:
            self.add_param_group(group)

    def add_param_group(self, param_group: Options) -> None:
        given = param_group["params"]
        parameters = [given] if isinstance(given, Tensor) else list(given)
        if not all(parameter.is_leaf for parameter in parameters):
            raise ValueError("can't optimize a non-leaf Tensor")
        self.param_groups.append(self.defaults | param_group | {"params": parameters})

    def zero_grad(self, set_to_none: bool = True) -> None:
        for group in self.param_groups:
            clear_gradients(group["params"], set_to_none)

    def step(self, closure: Callable[[], Tensor] | None = None) -> Tensor | None:
        with torch.enable_grad():
            loss = closure and closure()
        for group in self.param_groups:
            for parameter in group["params"]:
                if parameter.grad is not None:
                    gradient = (-parameter.grad if group["maximize"] else parameter.grad).detach()
                    self._update(parameter.detach(), gradient, self.state[parameter], group)
        return loss

    def _update(self, values: Tensor, gradient: Tensor, state: Options, group: Options) -> None:
        raise NotImplementedError(f"{type(self).__name__} must define step()")


class SGD(Optimizer):
    def __init__(
        self,
        params: Parameters,
        lr: float = 1e-3,
        momentum: float = 0,
        dampening: float = 0,
        weight_decay: float = 0,
        nesterov: bool = False,
        *,
        maximize: bool = False,
        foreach: bool | None = None,
        fused: bool | None = None,
    ) -> None:
        if nesterov and (momentum <= 0 or dampening):
            raise ValueError("Nesterov momentum requires a momentum and zero dampening")
        options = dict(lr=lr, momentum=momentum, dampening=dampening, weight_decay=weight_decay)
        super().__init__(params, dict(options, nesterov=nesterov, maximize=maximize))

    def _update(self, values: Tensor, gradient: Tensor, state: Options, group: Options) -> None:
        if group["weight_decay"]:
            gradient = gradient.add(values, alpha=group["weight_decay"])
        if momentum := group["momentum"]:
            if (velocity := state.get("momentum_buffer")) is None:
                velocity = state["momentum_buffer"] = gradient.clone()
            else:
                velocity.mul_(momentum).add_(gradient, alpha=1 - group["dampening"])
            gradient = gradient.add(velocity, alpha=momentum) if group["nesterov"] else velocity
        values.add_(gradient, alpha=-group["lr"])


class Adam(Optimizer):
    _default_weight_decay = 0.0
    _is_decoupled = False

    def __init__(
        self,
        params: Parameters,
        lr: float = 1e-3,
        betas: tuple[float, float] = (0.9, 0.999),
        eps: float = 1e-8,
        weight_decay: float | None = None,
        amsgrad: bool = False,
        *,
        maximize: bool = False,
        foreach: bool | None = None,
        fused: bool | None = None,
    ) -> None:
        if not all(0 <= beta < 1 for beta in betas):
            raise ValueError(f"Invalid betas: {betas}")
        decay = self._default_weight_decay if weight_decay is None else weight_decay
        options = dict(lr=lr, betas=betas, eps=eps, weight_decay=decay)
        super().__init__(params, dict(options, amsgrad=amsgrad, maximize=maximize))

    def _update(self, values: Tensor, gradient: Tensor, state: Options, group: Options) -> None:
        if not state:
            names = ["exp_avg", "exp_avg_sq"] + ["max_exp_avg_sq"] * group["amsgrad"]
            state.update({name: torch.zeros_like(values) for name in names}, step=torch.tensor(0.0))
        step = state["step"].add_(1).item()
        if self._is_decoupled:
            values.mul_(1 - group["lr"] * group["weight_decay"])
        elif group["weight_decay"]:
            gradient = gradient.add(values, alpha=group["weight_decay"])
        beta1, beta2 = group["betas"]
        mean = state["exp_avg"].lerp_(gradient, 1 - beta1)
        square = state["exp_avg_sq"].mul_(beta2).addcmul_(gradient, gradient, value=1 - beta2)
        if group["amsgrad"]:
            square = state["max_exp_avg_sq"].clamp_(min=square)
        spread = square.sqrt() / math.sqrt(1 - beta2**step) + group["eps"]
        values.addcdiv_(mean, spread, value=-group["lr"] / (1 - beta1**step))


class AdamW(Adam):
    _default_weight_decay = 0.01
    _is_decoupled = True
