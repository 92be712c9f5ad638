"""Bits, as the references of packed formats use them."""

from __future__ import annotations

import numpy as np

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _places(bitorder: str) -> np.ndarray:
    if bitorder not in ("big", "little"):
        raise ValueError("'order' must be either 'little' or 'big'")
    return np.array(range(8)[:: -1 if bitorder == "big" else 1], np.uint8)


def packbits(a: Any, /, axis: int | None = None, bitorder: str = "big") -> np.ndarray:
    if np.asarray(a).dtype.kind == "f":
        raise TypeError("Expected an input array of integer or boolean data type")
    if axis is None:
        a, axis = np.ravel(a), 0
    bits = (np.moveaxis(a, axis, -1) != 0).astype(np.uint8)
    *outer, count = bits.shape
    padded = np.pad(bits, [(0, 0)] * len(outer) + [(0, -count % 8)])
    octets = padded.reshape(*outer, (count + 7) // 8, 8) << _places(bitorder)
    return np.ascontiguousarray(np.moveaxis(octets.sum(-1, np.uint8), -1, axis))


def unpackbits(
    a: np.ndarray, /, axis: int | None = None, count: int | None = None, bitorder: str = "big"
) -> np.ndarray:
    if np.asarray(a).dtype != np.uint8:
        raise TypeError("Expected an input array of unsigned byte data type")
    if axis is None:
        a, axis = np.ravel(a), 0
    octets = np.moveaxis(a, axis, -1)
    *outer, size = octets.shape
    bits = (octets[..., None] >> _places(bitorder) & 1).reshape(*outer, 8 * size)
    padded = np.pad(bits, [(0, 0)] * len(outer) + [(0, max((count or 0) - 8 * size, 0))])
    return np.ascontiguousarray(np.moveaxis(padded[..., :count], -1, axis))
