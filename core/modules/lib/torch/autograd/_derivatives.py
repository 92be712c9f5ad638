"""The derivative of each primitive operation.

`define` takes the operation's name, the names of its inputs, and a formula for each input that has
a gradient. A formula's first parameter is the gradient of the result. The others say, by their
names, what the forward pass must keep: an input, `result`, the `shapes` of the inputs, or the
geometry of the first input (`source`) or of the result (`target`). The engine undoes broadcasting
and type promotion. Formulas are built from differentiable operations, so they can be
differentiated in turn.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import torch
from torch import _C, Tensor, where
from torch._composite import Operand, as_operand, widened
from torch.autograd._graph import Geometry


class Formula:
    def __init__(self, function: Callable) -> None:
        self.function = function
        self.needs = function.__code__.co_varnames[1 : function.__code__.co_argcount]


class Rule:
    def __init__(
        self, name: str, inputs: list[str], title: Any, formulas: dict[str, Callable]
    ) -> None:
        self.name, self.inputs, self.title, self.formulas = name, inputs, title, formulas

    def title_for(self, inputs: tuple) -> str:
        if callable(self.title):
            return self.title(*inputs)
        return self.title or self.name.title().replace("_", "") + "Backward0"

    def formula(self, input: str) -> Formula:
        def refuse(grad: Tensor) -> Tensor:
            raise NotImplementedError(f"the derivative of {self.name} is unsupported")

        return Formula(self.formulas.get(input, refuse))


_rules: dict[str, Rule] = {}


def define(
    name: str, inputs: str, title: str | Callable | None = None, **formulas: Callable
) -> None:
    _rules[name] = Rule(name, inputs.split(), title, formulas)


def rule_for(name: str, inputs: tuple) -> Rule:
    if name == "cat":
        return _concatenation(len(inputs) - 1, inputs[-1])
    return _rules.get(name) or Rule(name, [""] * len(inputs), None, {})


def _same(grad: Tensor) -> Tensor:
    return grad


def _zero(grad: Tensor) -> Tensor:
    return torch.zeros_like(grad)


# Element-wise operations.

_ERF_SCALE = 2 / math.sqrt(math.pi)

for _name, _formula in {
    "abs": lambda grad, x: grad * x.sign(),
    "acos": lambda grad, x: -grad * (1 - x * x).rsqrt(),
    "acosh": lambda grad, x: grad * (x * x - 1).rsqrt(),
    "asin": lambda grad, x: grad * (1 - x * x).rsqrt(),
    "asinh": lambda grad, x: grad * (x * x + 1).rsqrt(),
    "atan": lambda grad, x: grad / (x * x + 1),
    "atanh": lambda grad, x: grad / (1 - x * x),
    "ceil": _zero,
    "clone": _same,
    "cos": lambda grad, x: grad * -x.sin(),
    "cosh": lambda grad, x: grad * x.sinh(),
    "erf": lambda grad, x: _ERF_SCALE * (-x * x).exp() * grad,
    "erfc": lambda grad, x: -_ERF_SCALE * (-x * x).exp() * grad,
    "erfinv": lambda grad, result: (result * result).exp() / _ERF_SCALE * grad,
    "exp": lambda grad, result: grad * result,
    "exp2": lambda grad, result: grad * result * math.log(2),
    "expand": _same,
    "expm1": lambda grad, result: grad * (result + 1),
    "floor": _zero,
    "log": lambda grad, x: grad / x,
    "log10": lambda grad, x: grad / (x * math.log(10)),
    "log1p": lambda grad, x: grad / (x + 1),
    "log2": lambda grad, x: grad / (x * math.log(2)),
    "neg": lambda grad: -grad,
    "relu": lambda grad, result: where(result <= 0, 0, grad),
    "round": _zero,
    "rsqrt": lambda grad, result: -0.5 * grad * result**3,
    "sigmoid": lambda grad, result: grad * (1 - widened(result)) * result,
    "sign": _zero,
    "sin": lambda grad, x: grad * x.cos(),
    "sinh": lambda grad, x: grad * x.cosh(),
    "sqrt": lambda grad, result: grad / (2 * result),
    "tan": lambda grad, result: grad * (1 + result * result),
    "tanh": lambda grad, result: grad * (1 - widened(result) * result),
    "trunc": _zero,
}.items():
    define(_name, "x", x=_formula)


def _power_by_base(grad: Tensor, a: Tensor, b: Operand) -> Tensor:
    if torch.is_tensor(b):
        return where(b == 0, 0, grad * (b * a ** (b - 1)))
    return _zero(grad) if b == 0 else grad * (b * a ** (b - 1))


def _power_by_exponent(grad: Tensor, a: Operand, b: Tensor, result: Tensor) -> Tensor:
    base = as_operand(a, dtype=result.dtype)
    return grad * where((base == 0) & (b >= 0), 0, result * base.log())


def _share(grad: Tensor, loses: Tensor, ties: Tensor) -> Tensor:
    return where(loses, 0, where(ties, grad / 2, grad))


def _inside(x: Tensor, low: Operand | None, high: Operand | None) -> Tensor:
    return (x >= (-math.inf if low is None else low)) & (x <= (math.inf if high is None else high))


def _on_bound(x: Tensor, bound: Operand | None) -> Tensor:
    return x == (math.nan if bound is None else bound)


def _ties_one_bound(x: Tensor, low: Operand | None, high: Operand | None) -> Tensor:
    return (_on_bound(x, low) ^ _on_bound(x, high)) & _inside(x, low, high)


def _clamped(grad: Tensor, x: Tensor, low: Operand | None, high: Operand | None) -> Tensor:
    """At a bound, `x` shares the gradient with a tensor, and has none against a number."""
    if torch.is_tensor(low) or torch.is_tensor(high):
        return _share(grad, ~_inside(x, low, high), _ties_one_bound(x, low, high))
    return where(_inside(x, low, high) & ~(_on_bound(x, low) | _on_bound(x, high)), grad, 0)


def _lower_bound(grad: Tensor, x: Tensor, low: Tensor, high: Operand | None) -> Tensor:
    ties = _ties_one_bound(x, low, high) & (x == low)
    return _share(grad, ~(ties | (x < low) & _inside(low, None, high)), ties)


def _upper_bound(grad: Tensor, x: Tensor, low: Operand | None, high: Tensor) -> Tensor:
    ties = _ties_one_bound(x, low, high) & (x == high)
    return _share(grad, ~(ties | (x > high) | ~_inside(high, low, None)), ties)


def _over_square_radius(value: Tensor, a: Tensor, b: Tensor) -> Tensor:
    square = a * a + b * b
    return value / where(square == 0, 1, square)


define("to", "x", "ToCopyBackward0", x=_same)
define("add", "a b", a=_same, b=_same)
define(
    "sub",
    "a b",
    lambda a, b: "SubBackward0" if torch.is_tensor(a) else "RsubBackward1",
    a=_same,
    b=lambda grad: -grad,
)
define("mul", "a b", a=lambda grad, b: grad * b, b=lambda grad, a: grad * a)
define("div", "a b", a=lambda grad, b: grad / b, b=lambda grad, a, b: -grad * (_C.div(a, b) / b))
define(
    "pow",
    "a b",
    lambda a, b: f"PowBackward{2 if not torch.is_tensor(a) else int(torch.is_tensor(b))}",
    a=_power_by_base,
    b=_power_by_exponent,
)
define("floor_divide", "a b", a=_zero, b=_zero)
define("remainder", "a b", a=_same, b=lambda grad, a, b: -grad * (a // b))
define("fmod", "a b", a=_same, b=lambda grad, a, b: -grad * (a / b).trunc())
for _name in ("maximum", "fmax"):
    define(
        _name,
        "a b",
        a=lambda grad, a, b: _share(grad, a < b, a == b),
        b=lambda grad, a, b: _share(grad, a > b, a == b),
    )
for _name in ("minimum", "fmin"):
    define(
        _name,
        "a b",
        a=lambda grad, a, b: _share(grad, a > b, a == b),
        b=lambda grad, a, b: _share(grad, a < b, a == b),
    )
define(
    "atan2",
    "a b",
    a=lambda grad, a, b: _over_square_radius(grad * b, a, b),
    b=lambda grad, a, b: _over_square_radius(-grad * a, a, b),
)
define(
    "hypot",
    "a b",
    a=lambda grad, a, result: grad * a / result,
    b=lambda grad, b, result: grad * b / result,
)
define("copysign", "a b", a=lambda grad, a, result: grad * a.sign() * result.sign(), b=_zero)
define(
    "where",
    "mask a b",
    a=lambda grad, mask: where(mask, grad, 0),
    b=lambda grad, mask: where(mask, 0, grad),
)
define(
    "clamp",
    "x low high",
    lambda x, low, high: (
        f"ClampBackward{int(not torch.is_tensor(low) and not torch.is_tensor(high))}"
    ),
    x=_clamped,
    low=_lower_bound,
    high=_upper_bound,
)
define(
    "binary_cross_entropy",
    "x t",
    x=lambda grad, x, t: grad * (widened(x) - t) / ((1 - widened(x)) * x).clamp(min=1e-12),
    t=lambda grad, x: -grad * widened(x).logit(),
)
define(
    "root",
    "x degree",
    x=lambda grad, x, degree, result: where(
        x == 0, 0, grad * result / (degree * where(x == 0, 1, x))
    ),
)


# Views and indexing.


def _through_storage(grad: Tensor, source: Geometry, target: Geometry) -> Tensor:
    """Add up the gradient of each element of the storage, and share it among those who view it."""
    size = max(source.end(), target.end())
    places = torch.arange(size, device=grad.device)

    def totals(geometry: Geometry, values: Tensor) -> Tensor:
        viewed = geometry.view_of(places).reshape(-1)
        return grad.new_zeros(size).index_put_((viewed,), values.reshape(-1), accumulate=True)

    viewers = totals(source, grad.new_ones(source.shape))
    return source.view_of(totals(target, grad)) / source.view_of(viewers)


def _spread(grad: Tensor, key: Any, source: Geometry) -> Tensor:
    result = grad.new_zeros(source.shape)
    _C.put_(result, key, grad, True)
    return result


def _index_title(x: Tensor, key: Any) -> str:
    items = key if isinstance(key, tuple) else (key,)
    if any(isinstance(item, list) or getattr(item, "ndim", 0) for item in items):
        return "IndexBackward0"
    last = next(
        (item for item in reversed(items) if item is not ... and item != slice(None)), slice(None)
    )
    kind = "Unsqueeze" if last is None else "Slice" if isinstance(last, slice) else "Select"
    return kind + "Backward0"


def _without_overwritten(grad: Tensor, key: Any, accumulate: bool) -> Tensor:
    if accumulate:
        return grad
    rest = grad.clone()
    rest[key] = 0
    return rest


def _assigned(grad: Tensor, key: Any, shapes: list) -> Tensor:
    picked = grad[key]
    return picked[(None,) * (len(shapes[2]) - picked.ndim)]


def _concatenation(count: int, dim: int) -> Rule:
    def part(position: int) -> Callable:
        def formula(grad: Tensor, shapes: list) -> Tensor:
            if shapes[position] == (0,):
                return grad.new_zeros(0)
            start = sum(shape[dim] for shape in shapes[:position] if shape != (0,))
            return grad.narrow(dim, start, shapes[position][dim])

        return formula

    formulas = {str(position): part(position) for position in range(count)}
    return Rule("cat", [*formulas, "dim"], None, formulas)


for _name in ("view", "unsqueeze"):
    define(_name, "x", x=lambda grad, source: grad.reshape(source.shape))
define("transpose", "x dim0 dim1", x=lambda grad, dim0, dim1: grad.transpose(dim0, dim1))
define("permute", "x order", x=lambda grad, order: grad.movedim(list(range(grad.ndim)), order))
define("flip", "x dim", x=lambda grad, dim: grad.flip(dim))
define("as_strided", "x", x=_through_storage)
define("index", "x key", _index_title, x=_spread)
define(
    "gather",
    "x dim index",
    x=lambda grad, dim, index, source: grad.new_zeros(source.shape).scatter_add_(dim, index, grad),
)
define("fill", "old value", "FillBackward2", old=_zero)
define("copy", "old new", "CopyBackwards", old=_zero, new=_same)
define("put", "old key new accumulate", "CopySlices", old=_without_overwritten, new=_assigned)
define(
    "scatter_over",
    "old dim index new",
    "ScatterBackward0",
    old=lambda grad, dim, index: grad.scatter(dim, index, 0),
    new=lambda grad, dim, index: grad.gather(dim, index),
)
define(
    "scatter_sum",
    "old dim index new",
    "ScatterAddBackward0",
    old=_same,
    new=lambda grad, dim, index: grad.gather(dim, index),
)


# Reductions, scans and products. A reduction's result still has all its dimensions.


def _among_extremes(grad: Tensor, x: Tensor, dims: tuple, result: Tensor) -> Tensor:
    winners = (x == result) | x.isnan()
    return grad / winners.sum(dims, True) * winners


def _product_of_others(grad: Tensor, x: Tensor, dims: tuple) -> Tensor:
    zeros = x == 0
    factors = where(zeros, 1, x)
    return where(zeros.sum(dims, True) > zeros, 0, grad * (factors.prod(dims, True) / factors))


def _suffix_sums(values: Tensor, dim: int) -> Tensor:
    return values.flip(dim).cumsum(dim).flip(dim)


def _running_product(grad: Tensor, x: Tensor, dim: int, result: Tensor) -> Tensor:
    # Division by an element works up to the first zero, and nothing after that one matters.
    zeros_so_far = (x == 0).cumsum(dim)
    first_zero = (x == 0) & (zeros_so_far == 1)
    at_zero = _suffix_sums(grad * where(first_zero, 1, x).cumprod(dim), dim)
    before = _suffix_sums(grad * result, dim) / where(zeros_so_far == 0, x, 1)
    return where(zeros_so_far == 0, before, where(first_zero, at_zero, 0))


def _softmax(grad: Tensor, dim: int, result: Tensor) -> Tensor:
    wide = widened(grad)
    return (wide - (wide * result).sum(dim, True)) * result


def _as_matrices(grad: Tensor, shapes: list) -> Tensor:
    grad = grad.unsqueeze(-1) if len(shapes[1]) == 1 else grad
    return grad.unsqueeze(-2) if len(shapes[0]) == 1 else grad


def _left_factor(grad: Tensor, b: Tensor, shapes: list) -> Tensor:
    return _as_matrices(grad, shapes) @ (b[None] if b.ndim == 1 else b.mT)


def _right_factor(grad: Tensor, a: Tensor, shapes: list) -> Tensor:
    grad, a = _as_matrices(grad, shapes), torch.atleast_2d(a)
    if len(shapes[1]) <= 2:
        grad, a = grad.flatten(0, -2), a.flatten(0, -2)
    product = a.mT @ grad
    return product.squeeze(-1) if len(shapes[1]) == 1 else product


def _product_title(a: Tensor, b: Tensor) -> str:
    kinds = {(2, 2): "Mm", (2, 1): "Mv", (1, 1): "Dot"}
    return kinds.get((a.ndim, b.ndim), "UnsafeView") + "Backward0"


# A custom backward sees these layouts: expanded after a sum, and dense after a mean.
define("mean", "x count", x=lambda grad, count, source: grad.expand(source.shape) / count)
define("sum", "x dims", x=lambda grad, source: grad.expand(source.shape))
define("prod", "x dims", x=_product_of_others)
define("amax", "x dims", x=_among_extremes)
define("amin", "x dims", x=_among_extremes)
define("cumsum", "x dim", x=lambda grad, dim: _suffix_sums(grad, dim))
define("cumprod", "x dim", x=_running_product)
define("logsumexp", "x dims", x=lambda grad, x, result: grad * (widened(x) - result).exp())
define("softmax", "x dim", x=_softmax)
define(
    "log_softmax",
    "x dim",
    x=lambda grad, dim, result: grad - widened(result).exp() * widened(grad).sum(dim, True),
)
define("matmul", "a b", _product_title, a=_left_factor, b=_right_factor)
