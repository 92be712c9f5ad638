"""`torch.testing.assert_close`."""

from __future__ import annotations

import math

import _audience
import _checks
import torch
from torch import Tensor
from torch._composite import matching_pieces

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

# Relative, then absolute. Other types must match exactly.
_TOLERANCES = {
    torch.float16: (1e-3, 1e-5),
    torch.bfloat16: (1.6e-2, 1e-5),
    torch.float32: (1.3e-6, 1e-5),
    torch.float64: (1e-7, 1e-7),
}


class _Mismatch(Exception):
    """Carries the text of a failure up to where the item's path and `msg` are added."""


def _default_tolerances(*dtypes: torch.dtype) -> tuple[float, float]:
    relative, absolute = zip(*[_TOLERANCES.get(dtype, (0, 0)) for dtype in dtypes])
    return max(relative), max(absolute)


def _pairs(actual: Any, expected: Any, path: str) -> Iterator[tuple[Any, Any, str]]:
    def both(kind: type) -> bool:
        return all(
            isinstance(side, kind) and not isinstance(side, str) for side in (actual, expected)
        )

    if torch.is_tensor(actual):
        yield actual, expected, path
        return
    # Most scripts compare only tensors, and need not wait for this import.
    from collections.abc import Mapping, Sequence

    if not (both(Sequence) or both(Mapping)):
        yield actual, expected, path
        return
    if both(Mapping) and set(actual) != set(expected):
        raise AssertionError(
            f"The keys of the mappings do not match: {list(actual)} != {list(expected)}"
        )
    if len(actual) != len(expected):
        raise AssertionError(
            f"The length of the sequences mismatch: {len(actual)} != {len(expected)}"
        )
    for key in actual if both(Mapping) else range(len(actual)):
        yield from _pairs(actual[key], expected[key], f"{path}[{key!r}]")


def _as_tensors(actual: Any, expected: Any, check_dtype: bool) -> tuple[Tensor, Tensor]:
    sides = actual, expected
    if all(torch.is_tensor(side) and side.is_complex() for side in sides):
        return actual.detach(), expected.detach()
    if all(isinstance(side, (int, float)) for side in sides):
        whole = all(isinstance(side, int) for side in sides)
        if check_dtype and isinstance(actual, float) != isinstance(expected, float):
            raise _Mismatch(f"The (d)types do not match: {type(actual)} != {type(expected)}.")
        return tuple(
            torch.tensor(side, dtype=torch.int64 if whole else torch.float64) for side in sides
        )
    if all(torch.is_tensor(side) for side in sides) or all(
        hasattr(side, "_as_tensor") for side in sides
    ):
        return torch.as_tensor(actual).detach(), torch.as_tensor(expected).detach()
    raise TypeError(
        f"No comparison pair was able to handle inputs of type {type(actual)} and {type(expected)}."
    )


def _stored(tensor: Tensor) -> Tensor:
    return tensor.pairs if tensor.is_complex() else tensor


def _check_attribute(name: str, actual: object, expected: object) -> None:
    if actual != expected:
        raise _Mismatch(f"The values for attribute '{name}' do not match: {actual} != {expected}.")


class _Worst:
    """The greatest difference seen so far, where a NaN beats all, and its flat position."""

    def __init__(self) -> None:
        self.value, self.position = -1, 0

    def update(self, differences: Tensor, close: Tensor, start: int) -> None:
        value, position = differences.masked_fill(close, 0).max(0)
        if not math.isnan(self.value) and not value.item() <= self.value:
            self.value, self.position = value.item(), start + position.item()

    def line(self, kind: str, shape: torch.Size, allowed: float | None) -> str:
        limit = "" if allowed is None else f" (up to {allowed} allowed)"
        if not shape:
            return f"{kind.capitalize()} difference: {self.value}{limit}"
        index = tuple(map(int, torch.unravel_index(torch.tensor(self.position), shape)))
        return f"Greatest {kind} difference: {self.value} at index {index}{limit}"


def _compare_values(
    actual: Tensor, expected: Tensor, rtol: float, atol: float, equal_nan: bool
) -> None:
    mismatches, absolute, relative = 0, _Worst(), _Worst()
    for start, a, b in matching_pieces(actual, expected):
        close = torch.isclose(a, b, rtol, atol, equal_nan)
        if close.all():
            continue
        mismatches += (~close).sum().item()
        if not (a.dtype.is_floating_point or a.is_complex()):
            a, b = a.long(), b.long()
        if a.element_size() == 1 or not actual.ndim:
            a, b = (a.double(), b.double()) if a.dtype.is_floating_point else (a, b)
        absolute.update((a - b).abs(), close, start)
        relative.update((a - b).abs() / b.abs(), close, start)
    if not mismatches:
        return
    _audience.show_difference(_stored(actual), _stored(expected), rtol, atol, equal_nan)
    exact = rtol == 0 and atol == 0
    if actual.ndim:
        total = actual.numel()
        subject, summary = (
            "Tensor-likes",
            f"Mismatched elements: {mismatches} / {total} ({mismatches / total:.1%})",
        )
    else:
        subject, summary = "Scalars", f"Expected {expected.item()} but got {actual.item()}."
    raise _Mismatch(
        f"{subject} are not {'equal' if exact else 'close'}!\n\n{summary}\n"
        f"{absolute.line('absolute', actual.shape, None if exact else atol)}\n"
        f"{relative.line('relative', actual.shape, None if exact else rtol)}"
    )


def assert_close(
    actual: Any,
    expected: Any,
    *,
    allow_subclasses: bool = True,
    rtol: float | None = None,
    atol: float | None = None,
    equal_nan: bool = False,
    check_device: bool = True,
    check_dtype: bool = True,
    check_layout: bool = True,
    check_stride: bool = False,
    msg: str | Callable[[str], str] | None = None,
) -> None:
    if (rtol is None) != (atol is None):
        missing = "rtol" if rtol is None else "atol"
        raise ValueError(
            f"Both 'rtol' and 'atol' must be either specified or omitted, but got no {missing}."
        )

    def compare(left: Any, right: Any) -> None:
        if not allow_subclasses and type(left) is not type(right):
            raise TypeError(f"The types {type(left)} and {type(right)} differ.")
        a, b = _as_tensors(left, right, check_dtype)
        _check_attribute("shape", a.shape, b.shape)
        if check_stride:
            _check_attribute("stride()", a.stride(), b.stride())
        if check_device:
            _check_attribute("device", a.device, b.device)
        if check_dtype:
            _check_attribute("dtype", a.dtype, b.dtype)
        dtypes = _stored(a).dtype, _stored(b).dtype
        tolerances = _default_tolerances(*dtypes) if rtol is None else (rtol, atol)
        dtype = torch.promote_types(*dtypes)
        if a.is_complex():
            dtype = torch.complex128 if dtype is torch.float64 else torch.complex64
        _checks.note_compared(_stored(a), _stored(b))
        _compare_values(a.to(dtype), b.to(a.device, dtype), *tolerances, equal_nan)

    for left, right, path in _pairs(actual, expected, ""):
        try:
            if left is not None or right is not None:
                compare(left, right)
        except _Mismatch as mismatch:
            text = f"{mismatch}\n\nThe failure occurred for item {path}" if path else str(mismatch)
            raise AssertionError(msg(text) if callable(msg) else msg or text) from None


def assert_allclose(
    actual: Any,
    expected: Any,
    rtol: float | None = None,
    atol: float | None = None,
    equal_nan: bool = True,
    msg: str = "",
) -> None:
    """The older check, with looser defaults."""
    actual = torch.as_tensor(actual)
    expected = torch.as_tensor(expected, dtype=None if torch.is_tensor(expected) else actual.dtype)
    if rtol is None and atol is None:
        loose = {
            torch.float16: (1e-3, 1e-3),
            torch.float32: (1e-4, 1e-5),
            torch.float64: (1e-5, 1e-8),
        }
        rtol, atol = max(loose.get(side.dtype, (0, 0)) for side in (actual, expected))
    assert_close(
        actual, expected, rtol=rtol, atol=atol, equal_nan=equal_nan, check_dtype=False, msg=msg
    )
