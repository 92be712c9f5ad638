"""Element-wise operations beyond the native ones. Each method also has an in-place form."""

from __future__ import annotations

import math

import torch
from torch import _C, Tensor
from torch._composite import (
    Number,
    Operand,
    as_operand,
    check_same_dtype,
    float_type,
    labelled,
    laid_out_like,
    require_float,
    widened,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

absolute = torch.abs
negative = torch.neg
arcsin = torch.asin
arccos = torch.acos
arctan = torch.atan
arctan2 = torch.atan2
arcsinh = torch.asinh
arccosh = torch.acosh
arctanh = torch.atanh
fix = torch.trunc
multiply = torch.mul
greater = torch.gt
greater_equal = torch.ge
less = torch.lt
less_equal = torch.le
not_equal = torch.ne


def _add_scaled(input: Operand, other: Operand, alpha: Number) -> Tensor:
    dtype = _C.result_type(input, other)
    if isinstance(alpha, float) and not dtype.is_floating_point:
        raise RuntimeError(
            "For integral input tensors, argument alpha must not be a floating point number."
        )
    if torch.is_tensor(other):
        other = other.double() if dtype is torch.float64 else widened(other)
    return _C.add(input, other * alpha).to(dtype)


def add(input: Operand, other: Operand, *, alpha: Number = 1) -> Tensor:
    return _C.add(input, other) if alpha == 1 else _add_scaled(input, other, alpha)


def sub(input: Operand, other: Operand, *, alpha: Number = 1) -> Tensor:
    return _C.sub(input, other) if alpha == 1 else _add_scaled(input, other, -alpha)


def rsub(input: Tensor, other: Operand, *, alpha: Number = 1) -> Tensor:
    return sub(other, input, alpha=alpha)


def div(input: Operand, other: Operand, *, rounding_mode: str | None = None) -> Tensor:
    if rounding_mode is None:
        return _C.div(input, other)
    if rounding_mode == "floor":
        return _C.floor_divide(input, other)
    if rounding_mode != "trunc":
        raise RuntimeError(
            "div expected rounding_mode to be one of None, 'trunc', or 'floor' but found "
            f"'{rounding_mode}'"
        )
    if _C.result_type(input, other).is_floating_point:
        return _C.div(input, other).trunc()
    return _C.floor_divide(_C.sub(input, _C.fmod(input, other)), other)


subtract = sub
divide = div
true_divide = div


def pow(input: Operand, exponent: Operand) -> Tensor:
    return _C.pow(input, exponent)


def float_power(input: Tensor, exponent: Operand) -> Tensor:
    return input.double() ** exponent


def square(input: Tensor) -> Tensor:
    return input**2


def reciprocal(input: Tensor) -> Tensor:
    return labelled(_C.div(1, input), "ReciprocalBackward0")


def positive(input: Tensor) -> Tensor:
    return input


def round(input: Tensor, *, decimals: int = 0) -> Tensor:
    if decimals == 0:
        return _C.round(input)
    scale = 10.0 ** abs(decimals)
    x = widened(input)
    rounded = _C.round(x * scale) / scale if decimals > 0 else _C.round(x / scale) * scale
    return rounded.to(input.dtype)


def frac(input: Tensor) -> Tensor:
    return input - input.trunc()


def sign(input: Tensor) -> Tensor:
    if input.dtype is torch.bool:
        return input.clone()
    return _C.tracked("sign", (input > 0).to(input.dtype) - (input < 0).to(input.dtype), input)


sgn = sign


def signbit(input: Tensor) -> Tensor:
    return (_C.copysign(1.0, input.detach()) if input.dtype.is_floating_point else input) < 0


def clamp(input: Tensor, min: Operand | None = None, max: Operand | None = None) -> Tensor:
    if min is None and max is None:
        raise RuntimeError("torch.clamp: At least one of 'min' or 'max' must not be None")
    result = input.detach()
    for bound, limit in ((min, _C.maximum), (max, _C.minimum)):
        if torch.is_tensor(bound):
            result = limit(result, bound.detach())
        elif bound is not None:
            # A bound that the type cannot hold is an error, rather than wrapped around.
            if isinstance(bound, int) and not result.dtype.is_floating_point:
                result.new_empty(()).fill_(bound)
            result = limit(result, bound)
    return _C.tracked("clamp", result, input, min, max)


clip = clamp


def clamp_min(input: Tensor, min: Operand) -> Tensor:
    return clamp(input, min=min)


def clamp_max(input: Tensor, max: Operand) -> Tensor:
    return clamp(input, max=max)


def relu(input: Tensor) -> Tensor:
    return _C.tracked("relu", _C.maximum(input.detach(), 0), input)


def masked_fill(input: Tensor, mask: Tensor, value: Operand) -> Tensor:
    if mask.dtype is not torch.bool:
        raise RuntimeError(
            f"masked_fill_ only supports boolean masks, but got mask with dtype {mask.dtype}"
        )
    filled = _C.where(mask, input.new_empty(()).fill_(value), input)
    return labelled(filled.contiguous(), "MaskedFillBackward0")


def isnan(input: Tensor) -> Tensor:
    return input != input


def isinf(input: Tensor) -> Tensor:
    return isposinf(input) | isneginf(input)


def isposinf(input: Tensor) -> Tensor:
    return (widened(input) if input.element_size() == 1 else input) == math.inf


def isneginf(input: Tensor) -> Tensor:
    return (widened(input) if input.element_size() == 1 else input) == -math.inf


def isfinite(input: Tensor) -> Tensor:
    return ~(isnan(input) | isinf(input))


def nan_to_num(
    input: Tensor, nan: float | None = 0.0, posinf: float | None = None, neginf: float | None = None
) -> Tensor:
    if not input.dtype.is_floating_point:
        return input.clone()
    limits = torch.finfo(input.dtype)
    result = _C.where(isnan(input), nan or 0.0, input)
    result = _C.where(isposinf(input), limits.max if posinf is None else posinf, result)
    return _C.where(isneginf(input), limits.min if neginf is None else neginf, result)


def logical_not(input: Tensor) -> Tensor:
    return input == 0


def logical_and(input: Tensor, other: Tensor) -> Tensor:
    return input.bool() & other.bool()


def logical_or(input: Tensor, other: Tensor) -> Tensor:
    return input.bool() | other.bool()


def logical_xor(input: Tensor, other: Tensor) -> Tensor:
    return input.bool() ^ other.bool()


def addcmul(input: Tensor, tensor1: Tensor, tensor2: Tensor, *, value: Number = 1) -> Tensor:
    result = widened(input) + value * widened(tensor1) * tensor2
    return result.to(torch.promote_types(input.dtype, _C.result_type(tensor1, tensor2)))


def addcdiv(input: Tensor, tensor1: Tensor, tensor2: Tensor, *, value: Number = 1) -> Tensor:
    if not _C.result_type(tensor1, tensor2).is_floating_point:
        raise RuntimeError("Integer division with addcdiv is no longer supported")
    result = widened(input) + value * widened(tensor1) / tensor2
    return result.to(torch.promote_types(input.dtype, _C.result_type(tensor1, tensor2)))


def lerp(input: Tensor, end: Tensor, weight: Operand) -> Tensor:
    require_float(input, "lerp")
    check_same_dtype("lerp", input, end, weight if getattr(weight, "ndim", 0) else None)
    start = widened(input)
    gap = end - start
    # Working from the nearer end makes both ends exact.
    near_start = as_operand(abs(weight) < 0.5)
    from_start = start + weight * gap
    result = _C.where(near_start, from_start, end - gap * (1 - weight))
    return laid_out_like(result, from_start).to(input.dtype)


def logaddexp(input: Tensor, other: Tensor) -> Tensor:
    total = torch.stack(torch.broadcast_tensors(input, other)).logsumexp(0)
    return laid_out_like(total, input == other)


def logaddexp2(input: Tensor, other: Tensor) -> Tensor:
    require_float(input if input.is_floating_point() else other, "logaddexp2")
    total = logaddexp(widened(input) * math.log(2), widened(other) * math.log(2))
    return (total / math.log(2)).to(_C.result_type(input, other))


def logit(input: Tensor, eps: float | None = None) -> Tensor:
    x = widened(input) if eps is None else clamp(widened(input), eps, 1 - eps)
    return (x / (1 - x)).log().to(float_type(input))


def xlogy(input: Operand, other: Operand) -> Tensor:
    return _times_logarithm(input, other, torch.log, 0)


def _times_logarithm(input: Operand, other: Operand, log: Callable, pole: int) -> Tensor:
    """A factor of 0 beats a logarithm that is not finite, unless that comes of a NaN."""
    dtype = _C.result_type(input, other)
    dtype = dtype if dtype.is_floating_point else torch.get_default_dtype()
    x, y = (widened(as_operand(each, dtype).to(dtype)) for each in (input, other))
    is_void = (x == 0) & ((y <= pole) | (y == math.inf))
    return (x * log(_C.where(is_void, pole + 1, y))).to(dtype)


def sinc(input: Tensor) -> Tensor:
    angle = _C.where(input == 0, 1, widened(input)) * math.pi
    return _C.where(input == 0, 1, angle.sin() / angle).to(float_type(input))


def ldexp(input: Tensor, other: Tensor) -> Tensor:
    if other.dtype.is_floating_point:
        return (widened(input) * widened(other).exp2()).to(_C.result_type(input, other))
    # The power alone may overflow where the product does not, but a third of it cannot.
    exponent = other.double().clamp(-3000, 3000)
    third = exponent // 3
    scaled = input.double() * third.exp2() * third.exp2() * (exponent - 2 * third).exp2()
    return scaled.to(float_type(input))


def heaviside(input: Tensor, values: Tensor) -> Tensor:
    return _C.where(input == 0, values, (input > 0).to(input.dtype))


def deg2rad(input: Tensor) -> Tensor:
    return input * (math.pi / 180)


def rad2deg(input: Tensor) -> Tensor:
    return input * (180 / math.pi)


def gcd(input: Tensor, other: Tensor) -> Tensor:
    dtype = torch.result_type(input, other)
    if dtype.is_floating_point or dtype == torch.bool:
        raise NotImplementedError(f"gcd() and lcm() need integers, not {dtype}")
    a, b = torch.broadcast_tensors(input.abs(), other.abs())
    while b.any():
        done = b == 0
        a, b = _C.where(done, a, b), _C.where(done, 0, a % _C.where(done, 1, b))
    return a.clone()


def lcm(input: Tensor, other: Tensor) -> Tensor:
    return (input // clamp(gcd(input, other), min=1) * other).abs()


def frexp(input: Tensor) -> tuple[Tensor, Tensor]:
    require_float(input, "frexp")
    # Every narrower float is a normal float64; scaling first takes care of float64's subnormals.
    shift = _C.where(input.abs().double() < 1e-300, 64, 0)
    bits = (input.detach().double() * 2.0**shift).view(torch.int64)
    regular = isfinite(input) & (input != 0)
    exponent = _C.where(regular, (bits >> 52 & 0x7FF) - 1022 - shift, 0)
    return torch.return_types.frexp((ldexp(input, -exponent), exponent.int()))
