"""Choosing between tensors, and comparing them as wholes."""

from __future__ import annotations

import _audience
import _checks
import torch
from torch import _C, Tensor
from torch._composite import Operand, any_complex, beside, matching_pieces

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


def where(
    condition: Tensor, input: Operand | None = None, other: Operand | None = None
) -> Tensor | tuple[Tensor, ...]:
    if input is None and other is None:
        return condition.nonzero(as_tuple=True)
    if any_complex((input, other)):
        return torch._complex.combined(lambda parts: where(condition, *parts), (input, other))
    return _C.where(condition, input, other)


def equal(input: Tensor, other: Tensor) -> bool:
    if not torch.is_tensor(other):
        raise TypeError(f"equal(): argument 'other' must be Tensor, not {type(other).__name__}")
    if input.shape != other.shape:
        return False
    _checks.note_compared(input, other)
    if all((a == b).all() for _, a, b in matching_pieces(input, other)):
        return True
    _audience.show_difference(input, other)
    return False


def isclose(
    input: Tensor, other: Tensor, rtol: float = 1e-5, atol: float = 1e-8, equal_nan: bool = False
) -> Tensor:
    if not torch.is_tensor(other):
        raise TypeError(f"argument 'other' must be Tensor, not {type(other).__name__}")
    if input.dtype is not other.dtype:
        names = _C.message_name(input.dtype), _C.message_name(other.dtype)
        raise RuntimeError(f"{names[0]} did not match {names[1]}")
    if rtol < 0 or atol < 0:
        raise RuntimeError(f"rtol and atol must not be negative, but got {rtol} and {atol}")
    a, b = input.detach(), other.detach()
    close = a == b
    if equal_nan:
        close |= a.isnan() & b.isnan()
    if rtol == 0 and atol == 0:
        return close
    if not a.dtype.is_floating_point or a.element_size() == 1:
        a, b = a.float(), b.float()
    error = (a - b).abs_()
    allowed = (b * rtol).abs_()
    allowed += atol
    close |= (error <= allowed) & (error < torch.inf)
    return close


def allclose(
    input: Tensor, other: Tensor, rtol: float = 1e-5, atol: float = 1e-8, equal_nan: bool = False
) -> bool:
    _checks.note_compared(input, other)
    if not torch.is_tensor(other) or input.shape != other.shape:
        pieces = [(0, input, other)]
    else:
        pieces = matching_pieces(input, other)
    for _, a, b in pieces:
        if not isclose(a, b, rtol, atol, equal_nan).all():
            _audience.show_difference(input, other, rtol, atol, equal_nan)
            return False
    return True


def _assert(condition: Tensor | bool, message: str = "") -> None:
    if not condition:
        raise AssertionError(message)


def _check(cond: bool, message: Callable[[], str] | None = None) -> None:
    if not cond:
        raise RuntimeError(message() if message else "Expected cond to be True, but got False")


def isin(elements: Operand, test_elements: Operand, *, invert: bool = False) -> Tensor:
    values = beside(elements, test_elements)
    known = beside(test_elements, elements).reshape(-1).sort().values
    found = torch.searchsorted(known, values) < torch.searchsorted(known, values, right=True)
    return (found & (values == values)) ^ invert
