"""Arrays as text, laid out as NumPy lays them out."""

from __future__ import annotations

import contextlib
import math

import numpy as np
import torch
from numpy._conversion import tensor_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

_options = {"precision": 8, "threshold": 1000, "edgeitems": 3, "linewidth": 75, "suppress": False}


def get_printoptions() -> dict[str, Any]:
    return dict(_options)


def _given(**options: Any) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def set_printoptions(
    precision: int | None = None,
    threshold: float | None = None,
    edgeitems: int | None = None,
    linewidth: int | None = None,
    suppress: bool | None = None,
) -> None:
    _options.update(_given(precision=precision, threshold=threshold, edgeitems=edgeitems))
    _options.update(_given(linewidth=linewidth, suppress=suppress))


@contextlib.contextmanager
def printoptions(**options: Any) -> Iterator[dict[str, Any]]:
    previous = get_printoptions()
    set_printoptions(**options)
    try:
        yield get_printoptions()
    finally:
        _options.update(previous)


def _shortest(value: float, dtype: np.dtype) -> tuple[int, int]:
    """The fewest digits after the first that identify `value` in its dtype, and its exponent."""
    candidates = [f"{value:.{digits}e}" for digits in range({2: 5, 4: 9, 8: 17}[dtype.itemsize])]
    read_back = tensor_of(list(map(float, candidates)), dtype).tolist()
    digits = read_back.index(value)
    return digits, int(candidates[digits].partition("e")[2])


def _positional(value: float, dtype: np.dtype, precision: int) -> str:
    digits, exponent = _shortest(value, dtype)
    return f"{value:#.{min(max(digits - exponent, 0), precision)}f}".rstrip("0")


def _first_too_large(dtype: np.dtype, for_float64: float) -> float:
    """From here on, scientific notation is used."""
    return {2: 1e3, 4: 1e6, 8: for_float64}[dtype.itemsize]


def float_text(value: float, dtype: np.dtype) -> str:
    if dtype.itemsize == 8 or not math.isfinite(value) or value == 0:
        return repr(value)
    if 1e-4 <= abs(value) < _first_too_large(dtype, 1e16):
        text = _positional(value, dtype, 99)
        return text + "0" * text.endswith(".")
    return f"{value:.{_shortest(value, dtype)[0]}e}"


def _needs_exponents(finite: list[float], dtype: np.dtype) -> bool:
    sizes = [abs(value) for value in finite if value]
    if not sizes:
        return False
    is_wide = min(sizes) < dtype.type(1e-4) or dtype.type(max(sizes)) / min(sizes) > 1000
    return max(sizes) >= _first_too_large(dtype, 1e8) or (is_wide and not _options["suppress"])


def _scientific_words(finite: list[float], dtype: np.dtype) -> list[str]:
    def needed(value: float) -> int:
        text = f"{value:#.{min(_shortest(value, dtype)[0], _options['precision'])}e}"
        return len(text.partition("e")[0].partition(".")[2].rstrip("0"))

    digits = max(map(needed, finite))
    parts = [f"{value:#.{digits}e}".split("e") for value in finite]
    width = max(len(exponent) for _, exponent in parts)
    return [f"{mantissa}e{exponent.zfill(width)}" for mantissa, exponent in parts]


def _float_words(values: list[float], dtype: np.dtype) -> list[str]:
    finite = list(filter(math.isfinite, values))
    if _needs_exponents(finite, dtype):
        words = _scientific_words(finite, dtype)
    else:
        parts = [_positional(value, dtype, _options["precision"]).split(".") for value in finite]
        width = max((len(fraction) for _, fraction in parts), default=0)
        words = [f"{whole}.{fraction.ljust(width)}" for whole, fraction in parts]
    remaining = iter(words)
    return [next(remaining) if math.isfinite(value) else str(value) for value in values]


def _aligned_words(array: np.ndarray) -> list[str]:
    values = array.ravel().tolist()
    words = _float_words(values, array.dtype) if array.dtype.kind == "f" else list(map(str, values))
    width = max(map(len, words)) if array.dtype.kind != "b" or not array.ndim else len("False")
    return [word.rjust(width) for word in words]


def _edges(tensor: torch.Tensor) -> torch.Tensor:
    count = _options["edgeitems"]
    for dim, size in enumerate(tensor.shape):
        if size > 2 * count:
            ends = [tensor.narrow(dim, start, count) for start in (0, size - count)]
            tensor = torch.cat(ends, dim)
    return tensor


def _fill_lines(words: list[str], separator: str, indent: int, width: int) -> str:
    lines = [""]
    for position, word in enumerate(words):
        if lines[-1] and indent + len(lines[-1]) + len(word) > width - max(
            len(separator.rstrip()), 1
        ):
            lines[-1] = lines[-1].rstrip()
            lines.append("")
        lines[-1] += word + (separator if position + 1 < len(words) else "")
    return ("\n" + " " * indent).join(lines)


def _lay_out(
    shape: tuple[int, ...],
    next_word: Callable[[], str],
    is_cut: bool,
    separator: str,
    indent: int,
    width: int,
) -> str:
    if not shape:
        return next_word()
    count = min(shape[0], 2 * _options["edgeitems"]) if is_cut else shape[0]
    items = [
        _lay_out(shape[1:], next_word, is_cut, separator, indent + 1, width - 1)
        for _ in range(count)
    ]
    if count < shape[0]:
        items.insert(count // 2, "...")
    if len(shape) == 1:
        return f"[{_fill_lines(items, separator, indent + 1, width)}]"
    gap = separator.rstrip() + "\n" * (len(shape) - 1) + " " * (indent + 1)
    return f"[{gap.join(items)}]"


def array2string(
    a: np.ndarray,
    max_line_width: int | None = None,
    precision: int | None = None,
    suppress_small: bool | None = None,
    separator: str = " ",
    prefix: str = "",
    *,
    threshold: float | None = None,
    suffix: str = "",
) -> str:
    if not a.size:
        return "[]"
    with printoptions(
        linewidth=max_line_width, precision=precision, suppress=suppress_small, threshold=threshold
    ):
        is_cut = a.size > _options["threshold"]
        words = iter(_aligned_words(np._from_tensor(_edges(a._tensor)) if is_cut else a))
        width = _options["linewidth"] - len(suffix)
        return _lay_out(a.shape, lambda: next(words), is_cut, separator, len(prefix), width)


def array_repr(arr: np.ndarray, *, precision: int | None = None) -> str:
    text = "array(" + array2string(arr, None, precision, None, ", ", "array(", suffix=")")
    notes = []
    if arr.size > _options["threshold"] or (not arr.size and arr.shape != (0,)):
        notes.append(f"shape={arr.shape}")
    if arr.dtype.name not in ("bool", "int64", "float64") or not arr.size:
        notes.append(f"dtype={arr.dtype}")
    if not notes:
        return text + ")"
    ending = ", ".join(notes) + ")"
    has_room = len(text.rpartition("\n")[2]) + len(ending) + 2 <= _options["linewidth"]
    return text + (", " if has_room else ",\n      ") + ending
