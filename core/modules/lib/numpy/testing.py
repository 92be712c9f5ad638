"""Assertions about arrays."""

from __future__ import annotations

import _audience
import numpy as np

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def _describe_mismatch(actual: np.ndarray, desired: np.ndarray, is_wrong: np.ndarray) -> list[str]:
    count = is_wrong.sum()
    got, wanted = (np.broadcast_to(x, is_wrong.shape)[is_wrong] for x in (actual, desired))
    errors = np.abs(got.astype(float) - wanted)
    return [
        f"Mismatched elements: {count} / {is_wrong.size} ({100 * count / is_wrong.size:.3g}%)",
        f"First mismatch at {np.argwhere(is_wrong)[0].tolist()}: {got[0]!s} (ACTUAL), "
        f"{wanted[0]!s} (DESIRED)",
        f"Max absolute difference among violations: {errors.max():.8g}",
        f"Max relative difference among violations: {(errors / np.abs(wanted)).max():.8g}",
    ]


def _compare(
    actual: Any,
    desired: Any,
    agree: Callable[..., Any],
    claim: str,
    message: str,
    strict: bool,
    tolerance: tuple[float, float, bool] | None = None,
) -> None:
    """`tolerance` is the rtol, atol and equal_nan that `agree` stands for, if there are any."""
    actual, desired = np.asarray(actual), np.asarray(desired)
    if actual.shape != desired.shape and (strict or (actual.ndim and desired.ndim)):
        faults = [f"(shapes {actual.shape}, {desired.shape} mismatch)"]
    elif strict and actual.dtype != desired.dtype:
        faults = [f"(dtypes {actual.dtype}, {desired.dtype} mismatch)"]
    elif (is_wrong := np.asarray(~agree(actual, desired))).any():
        faults = _describe_mismatch(actual, desired, is_wrong)
        if tolerance:
            _audience.show_difference(actual, desired, *tolerance)
    else:
        return
    values = [
        f" {label}: " + np.array_repr(array, precision=6).replace("\n", "\n   " + " " * len(label))
        for label, array in (("ACTUAL", actual), ("DESIRED", desired))
    ]
    raise AssertionError("\n".join(filter(None, [claim, str(message), *faults, *values])))


def _same(a: np.ndarray, b: np.ndarray) -> Any:
    return (a == b) | (np.isnan(a) & np.isnan(b))


def assert_allclose(
    actual: Any,
    desired: Any,
    rtol: float = 1e-7,
    atol: float = 0,
    equal_nan: bool = True,
    err_msg: str = "",
    verbose: bool = True,
    *,
    strict: bool = False,
) -> None:
    claim = f"Not equal to tolerance rtol={rtol:g}, atol={atol:g}"
    _compare(
        actual,
        desired,
        lambda a, b: np.isclose(a, b, rtol, atol, equal_nan),
        claim,
        err_msg,
        strict,
        (rtol, atol, equal_nan),
    )


def assert_array_equal(
    actual: Any, desired: Any, err_msg: str = "", verbose: bool = True, *, strict: bool = False
) -> None:
    _compare(actual, desired, _same, "Arrays are not equal", err_msg, strict, (0, 0, True))


def assert_array_less(x: Any, y: Any, err_msg: str = "", verbose: bool = True) -> None:
    _compare(x, y, np.less, "Arrays are not strictly ordered `x < y`", err_msg, False)


def assert_array_almost_equal(
    actual: Any, desired: Any, decimal: int = 6, err_msg: str = "", verbose: bool = True
) -> None:
    limit = 1.5 * 10.0**-decimal

    def agree(a: np.ndarray, b: np.ndarray) -> Any:
        return _same(a, b) | (np.abs(a.astype(float) - b) < limit)

    claim = f"Arrays are not almost equal to {decimal} decimals"
    _compare(actual, desired, agree, claim, err_msg, False, (0, limit, True))


def assert_almost_equal(actual: Any, desired: Any, decimal: int = 7, **options: Any) -> None:
    assert_array_almost_equal(actual, desired, decimal, **options)


def assert_equal(actual: Any, desired: Any, err_msg: str = "", verbose: bool = True) -> None:
    if isinstance(actual, dict) and isinstance(desired, dict) and actual.keys() == desired.keys():
        actual, desired = list(actual.values()), [desired[key] for key in actual]
    if all(isinstance(each, (list, tuple)) for each in (actual, desired)) and len(actual) == len(
        desired
    ):
        for pair in zip(actual, desired):
            assert_equal(*pair, err_msg)
    elif any(hasattr(each, "__array__") or isinstance(each, float) for each in (actual, desired)):
        assert_array_equal(actual, desired, err_msg)
    elif actual != desired:
        raise AssertionError(
            f"Items are not equal: {err_msg}\n ACTUAL: {actual!r}\n DESIRED: {desired!r}"
        )


def assert_(val: Any, msg: str = "") -> None:
    if not val:
        raise AssertionError(msg)
