"""Binary search in a sorted sequence."""

from __future__ import annotations

from typing import Any


def _partition_point(items: Any, low: int, high: int | None, key: Any, is_before: Any) -> int:
    if low < 0:
        raise ValueError("lo must be non-negative")
    high = len(items) if high is None else high
    while low < high:
        middle = (low + high) // 2
        if is_before(key(items[middle]) if key else items[middle]):
            low = middle + 1
        else:
            high = middle
    return low


def bisect_left(a: Any, x: Any, lo: int = 0, hi: int | None = None, *, key: Any = None) -> int:
    return _partition_point(a, lo, hi, key, lambda item: item < x)


def bisect_right(a: Any, x: Any, lo: int = 0, hi: int | None = None, *, key: Any = None) -> int:
    return _partition_point(a, lo, hi, key, lambda item: not x < item)


def insort_left(a: Any, x: Any, lo: int = 0, hi: int | None = None, *, key: Any = None) -> None:
    a.insert(bisect_left(a, key(x) if key else x, lo, hi, key=key), x)


def insort_right(a: Any, x: Any, lo: int = 0, hi: int | None = None, *, key: Any = None) -> None:
    a.insert(bisect_right(a, key(x) if key else x, lo, hi, key=key), x)


bisect = bisect_right
insort = insort_right
