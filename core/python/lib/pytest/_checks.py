"""Assertions about exceptions, warnings and nearly equal numbers."""

from __future__ import annotations

import math
import re
import warnings
from contextlib import contextmanager
from typing import Any

from pytest._outcomes import fail


class _Raises:
    """Both the context and what it yields."""

    def __init__(self, expected: Any, pattern: Any) -> None:
        self._expected = expected
        self._pattern = pattern

    def __enter__(self) -> _Raises:
        return self

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> bool:
        if error is None:
            fail(f"DID NOT RAISE {self._expected}")
        self.type, self.typename, self.value = kind, kind.__name__, error
        return isinstance(error, self._expected) and (
            not self._pattern or self.match(self._pattern)
        )

    exception = property(lambda self: self.value)  # What `unittest` calls it.

    def match(self, regexp: Any) -> bool:
        text = "\n".join([str(self.value), *getattr(self.value, "__notes__", ())])
        assert re.search(regexp, text), f"the pattern {regexp!r} is not found in {text!r}"
        return True


def raises(expected_exception: Any, *call: Any, match: Any = None, **kwargs: Any) -> _Raises:
    context = _Raises(expected_exception, match)
    if call:
        with context:
            call[0](*call[1:], **kwargs)
    return context


@contextmanager
def warns(expected_warning: Any = Warning, *, match: Any = None) -> Any:
    with warnings.catch_warnings(record=True, action="always") as records:
        yield records
    texts = [str(each.message) for each in records if issubclass(each.category, expected_warning)]
    if not any(re.search(match or "", text) for text in texts):
        fail(f"DID NOT WARN {expected_warning}")


def _plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else value


def _rank(value: Any) -> int:
    return getattr(value, "ndim", 0)


class approx:
    def __init__(
        self,
        expected: Any,
        rel: float | None = None,
        abs: float | None = None,
        nan_ok: bool = False,
    ) -> None:
        self.expected = expected if _rank(expected) else _plain(expected)
        self._relative = rel if rel is not None else 1e-6 if abs is None else 0
        self._absolute = 1e-12 if abs is None else abs
        self._nan_ok = nan_ok

    def _tolerance(self, expected: float) -> float:
        return max(self._relative * abs(expected), self._absolute)

    def _is_near(self, actual: Any, expected: Any) -> bool:
        """A number is compared with every element of an array, but never with those of a list."""
        if _rank(expected):
            if _rank(actual) or isinstance(actual, (list, tuple)):
                return self._is_near(_plain(actual), expected.tolist())
            return all(self._is_near(actual, item) for item in expected.reshape(-1).tolist())
        if isinstance(expected, dict):
            has_keys = isinstance(actual, dict) and actual.keys() == expected.keys()
            return has_keys and all(self._is_near(actual[key], expected[key]) for key in expected)
        if isinstance(expected, (list, tuple)):
            actual = list(actual) if _rank(actual) > 1 else _plain(actual)
            has_size = isinstance(actual, (list, tuple)) and len(actual) == len(expected)
            return has_size and all(map(self._is_near, actual, expected))
        if _rank(actual):
            return all(self._is_near(item, expected) for item in actual.reshape(-1).tolist())
        actual, expected = _plain(actual), _plain(expected)
        if not isinstance(actual, (int, float)) or not isinstance(expected, (int, float)):
            return actual == expected
        if not math.isfinite(expected):
            return actual == expected or (
                self._nan_ok and math.isnan(actual) and math.isnan(expected)
            )
        return abs(actual - expected) <= self._tolerance(expected)

    def __eq__(self, actual: object) -> bool:
        return self._is_near(actual, self.expected)

    def __repr__(self) -> str:
        if isinstance(self.expected, (int, float)):
            return f"{self.expected} ± {self._tolerance(self.expected):.1e}"
        return f"approx({_plain(self.expected)!r})"
