"""Element-wise functions."""

from __future__ import annotations

import _interpreter
import numpy as np
import torch
from numpy import _dtypes
from numpy._conversion import (
    converted,
    fits,
    floating,
    operands,
    promoted,
    result,
    tensor_of,
    type_for,
)
from numpy._dtypes import BOOL, FLOAT64, dtype_of, float_for
from torch import Tensor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def _same(kind: _dtypes.dtype) -> _dtypes.dtype:
    return kind


def _arithmetic(kind: _dtypes.dtype) -> _dtypes.dtype:
    return _dtypes.dtype("int8") if kind is BOOL else kind


def _quotient(kind: _dtypes.dtype) -> _dtypes.dtype:
    return kind if kind.kind == "f" else FLOAT64


def _bitwise(kind: _dtypes.dtype) -> _dtypes.dtype:
    if kind.kind == "f":
        raise TypeError(f"bitwise operations are not supported for {kind}")
    return kind


def _comparison(kind: _dtypes.dtype) -> _dtypes.dtype:
    """Under this rule, integers are compared exactly, even if no dtype holds them all."""
    return kind


def _are_unlike_integers(items: list[Any], kind: _dtypes.dtype) -> bool:
    if kind.kind == "f":
        return all(type_for([item]).kind in "iu" for item in items)
    return not all(type(item) is not int or fits(item, kind) for item in items)


def _difference(items: list[Any]) -> Tensor:
    """Has the right sign. Where float64 sees none, it is small, and wrapping keeps it."""
    a, b = converted(items, FLOAT64)
    check_broadcast(a, b)
    low_a, low_b = (item % 2**32 if type(item) is int else item.long() for item in items)
    return torch.where(a == b, torch.as_tensor(low_a - low_b, device="cpu").int(), a - b)


def check_broadcast(*tensors: Tensor) -> None:
    try:
        torch.broadcast_shapes(*(tensor.shape for tensor in tensors))
    except RuntimeError:
        shapes = " ".join(str(tuple(tensor.shape)).replace(" ", "") for tensor in tensors)
        raise ValueError(f"operands could not be broadcast together with shapes {shapes}") from None


class ufunc:
    """Runs `compute` in the dtype that `choose_type` makes of the operands' common one."""

    def __init__(
        self, name: str, nin: int, compute: Callable[..., Tensor], choose_type: Callable[..., Any]
    ) -> None:
        self.__name__, self.nin, self._compute, self._choose_type = name, nin, compute, choose_type

    def __repr__(self) -> str:
        return f"<ufunc '{self.__name__}'>"

    def _evaluate(self, inputs: tuple[Any, ...], dtype: Any) -> Tensor:
        items = operands(*inputs)
        kind = self._choose_type(type_for(items)) if dtype is None else _dtypes.dtype(dtype)
        if self._choose_type is _comparison and _are_unlike_integers(items, kind):
            return self._compute(_difference(items), 0)
        tensors = converted(items, kind)
        if tensors[0].shape != tensors[-1].shape:
            check_broadcast(*tensors)
        return self._compute(*tensors)

    def __call__(self, *args: Any, out: Any = None, where: Any = True, dtype: Any = None) -> Any:
        if len(args) - self.nin not in (0, 1):
            raise TypeError(f"{self.__name__}() takes {self.nin} operands, but got {len(args)}")
        out = args[-1] if len(args) > self.nin else out
        values = self._evaluate(args[: self.nin], dtype)
        if out is not None and not np.can_cast(dtype_of(values), out.dtype, "same_kind"):
            raise TypeError(
                f"Cannot cast ufunc '{self.__name__}' output from {dtype_of(values)!r} to "
                f"{out.dtype!r} with casting rule 'same_kind'"
            )
        if where is not True:
            kept = values.new_zeros(()) if out is None else out._tensor
            values = torch.where(tensor_of(where), values.to(kept.dtype), kept)
        return result(values, out)

    def outer(self, A: Any, B: Any) -> Any:
        return self(np.asarray(A)[(..., *[None] * np.ndim(B))], B)

    def accumulate(self, array: Any, axis: int = 0) -> np.ndarray:
        if self.__name__ in ("add", "multiply"):
            return (np.cumsum if self.__name__ == "add" else np.cumprod)(array, axis)
        totals = []
        for row in np.moveaxis(array, axis, 0):
            totals.append(self(totals[-1], row) if totals else row)
        return np.asarray(np.stack(totals, axis), totals[-1].dtype)

    def reduce(self, array: Any, axis: int | None = 0, *, keepdims: bool = False) -> Any:
        if self.__name__ in _REDUCTIONS:
            return getattr(np, _REDUCTIONS[self.__name__])(array, axis, keepdims=keepdims)
        totals = self.accumulate(np.ravel(array) if axis is None else array, axis or 0)
        return totals.take([-1] if keepdims else -1, axis or 0)

    def at(self, a: np.ndarray, indices: Any, b: Any) -> None:
        places = np.arange(a.size).reshape(a.shape)[indices]
        values, updates = a.flatten(), np.broadcast_to(b, places.shape).ravel()
        if self.__name__ == "add":
            values._tensor.index_add_(
                0, tensor_of(places.ravel()), tensor_of(updates, a.dtype).clone()
            )
        else:
            for place, update in zip(places.ravel().tolist(), updates):
                values[place] = self(values[place], update)
        a[...] = values.reshape(a.shape)


_REDUCTIONS = {
    "add": "sum",
    "multiply": "prod",
    "maximum": "max",
    "minimum": "min",
    "logical_and": "all",
    "logical_or": "any",
}


def _dividing(divide: Callable[..., Tensor]) -> Callable[..., Tensor]:
    """An integer that is divided by zero gives zero."""

    def compute(a: Tensor, b: Tensor) -> Tensor:
        if b.dtype.is_floating_point:
            return divide(a, b)
        return divide(a, b.masked_fill(b == 0, 1)).masked_fill(b == 0, 0)

    return compute


def _power(base: Tensor, exponent: Tensor) -> Tensor:
    if not exponent.dtype.is_floating_point and (exponent < 0).any():
        raise ValueError("Integers to negative integer powers are not allowed.")
    return base.pow(exponent if exponent.ndim else exponent.item())


# For each rule and number of operands, the functions: `name`, or `name:its name in torch`.
_BORROWED = [
    (_same, 1, "negative floor ceil trunc isnan isinf isfinite signbit logical_not"),
    (_arithmetic, 1, "square"),
    (_bitwise, 1, "invert:bitwise_not"),
    (float_for, 1, "sqrt exp exp2 expm1 log log2 log10 log1p sin cos tan sinh cosh tanh arcsin"),
    (float_for, 1, "arccos arctan arcsinh arccosh arctanh deg2rad rad2deg fabs:abs rint:round"),
    (_same, 2, "add subtract multiply maximum minimum fmax fmin gcd lcm"),
    (_same, 2, "logical_and logical_or logical_xor"),
    (_quotient, 2, "divide"),
    (_bitwise, 2, "bitwise_and bitwise_or bitwise_xor"),
    (_bitwise, 2, "left_shift:bitwise_left_shift right_shift:bitwise_right_shift"),
    (_comparison, 2, "equal:eq not_equal less less_equal greater greater_equal"),
    (float_for, 2, "arctan2 hypot copysign nextafter logaddexp logaddexp2 heaviside"),
]
_OWN = [
    ("absolute", 1, lambda x: x.abs() if x.dtype.is_signed else x.clone(), _same),
    ("positive", 1, torch.clone, _same),
    ("sign", 1, lambda x: torch.where(x != x, x, x.sign()), _same),
    ("reciprocal", 1, lambda x: x.reciprocal().to(x.dtype), _arithmetic),
    ("cbrt", 1, lambda x: x.double().abs().pow(1 / 3).to(x.dtype).copysign(x), float_for),
    ("power", 2, _power, _arithmetic),
    ("float_power", 2, torch.pow, lambda kind: FLOAT64),
    ("floor_divide", 2, _dividing(torch.floor_divide), _arithmetic),
    ("remainder", 2, _dividing(torch.remainder), _arithmetic),
    ("fmod", 2, _dividing(torch.fmod), _arithmetic),
]
_ALIASES = """abs:absolute true_divide:divide mod:remainder pow:power bitwise_not:invert
    radians:deg2rad degrees:rad2deg asin:arcsin acos:arccos atan:arctan atan2:arctan2"""


def _define_all(namespace: dict[str, Any]) -> None:
    for rule, nin, names in _BORROWED:
        for name, _, original in (entry.partition(":") for entry in names.split()):
            namespace[name] = ufunc(name, nin, getattr(torch, original or name), rule)
    for row in _OWN:
        namespace[row[0]] = ufunc(*row)
    for name, original in (entry.split(":") for entry in _ALIASES.split()):
        namespace[name] = namespace[original]


_define_all(globals())


def divmod(x1: Any, x2: Any) -> tuple[Any, Any]:
    return np.floor_divide(x1, x2), np.remainder(x1, x2)


def ldexp(x1: Any, x2: Any) -> Any:
    values, exponents = tensor_of(x1), tensor_of(x2)
    if exponents.dtype.is_floating_point:
        raise TypeError("ldexp() needs an exponent that is an integer")
    return result(values.to(float_for(dtype_of(values)).in_torch).ldexp(exponents))


def frexp(x: Any) -> tuple[Any, ...]:
    return tuple(map(result, floating(tensor_of(x)).frexp()))


def round(a: Any, decimals: int = 0, out: np.ndarray | None = None) -> Any:
    values = tensor_of(a)
    if decimals >= 0 and not values.dtype.is_floating_point:
        return result(values.clone(), out)
    return result(floating(values).round(decimals=decimals).to(values.dtype), out)


around = round


def clip(
    a: Any,
    a_min: Any = None,
    a_max: Any = None,
    out: Any = None,
    *,
    min: Any = None,
    max: Any = None,
) -> Any:
    values = np.array(a)
    for bounds, limit, side in (((a_min, min), np.maximum, -1), ((a_max, max), np.minimum, 1)):
        for bound in bounds:
            # An integer beyond its own end of the dtype's range limits nothing.
            is_idle = type(bound) is int and bound * side > 0 and not fits(bound, values.dtype)
            if bound is not None and not is_idle:
                values = limit(values, bound)
    return result(values._tensor, out)


def nan_to_num(x: Any, *, nan: float = 0.0, posinf: Any = None, neginf: Any = None) -> Any:
    return result(tensor_of(x).nan_to_num(nan, posinf, neginf))


def isposinf(x: Any) -> Any:
    return np.equal(x, np.inf)


def isneginf(x: Any) -> Any:
    return np.equal(x, -np.inf)


def isclose(a: Any, b: Any, rtol: float = 1e-5, atol: float = 1e-8, equal_nan: bool = False) -> Any:
    a, b = map(floating, promoted(*(float(x) if type(x) is int else x for x in (a, b))))
    check_broadcast(a, b)
    return result(a.isclose(b, float(rtol), float(atol), equal_nan))


def allclose(
    a: Any, b: Any, rtol: float = 1e-5, atol: float = 1e-8, equal_nan: bool = False
) -> bool:
    return bool(isclose(a, b, rtol, atol, equal_nan).all())


def array_equal(a1: Any, a2: Any, equal_nan: bool = False) -> bool:
    a, b = np.asarray(a1), np.asarray(a2)
    return a.shape == b.shape and bool(((a == b) | (equal_nan & np.isnan(a) & np.isnan(b))).all())


class errstate:
    """Arithmetic never warns here, so only a request to raise would make a difference."""

    def __init__(self, **handling: str) -> None:
        if not set(handling.values()) <= {"ignore", "warn", None}:
            _interpreter.reject("raising on floating-point errors")

    def __enter__(self) -> None:
        pass

    def __exit__(self, *exception: object) -> None:
        pass


def seterr(**handling: str) -> dict[str, str]:
    errstate(**handling)
    return dict.fromkeys(("divide", "over", "under", "invalid"), "ignore")
