"""Test classes. The runner and the report are those of `pytest`."""

from __future__ import annotations

import operator
import sys
from contextlib import ExitStack, contextmanager
from typing import Any

import pytest

SkipTest = pytest.skip.Exception
expectedFailure = pytest.mark.xfail(strict=True)


def skip(reason: Any) -> Any:
    return pytest.mark.skip(reason)


def skipIf(condition: Any, reason: str) -> Any:
    return pytest.mark.skipif(bool(condition), reason=reason)


def skipUnless(condition: Any, reason: str) -> Any:
    return skipIf(not condition, reason)


def _assertion(holds: Any, complaint: str) -> Any:
    """`complaint` has a field for each operand, and an optional message follows the operands."""
    count = complaint.count("{")

    def check(self: TestCase, *args: Any, msg: Any = None) -> None:
        if not holds(*args[:count]):
            msg = args[count] if len(args) > count else msg
            self.fail(complaint.format(*map(repr, args[:count])) + (f" : {msg}" if msg else ""))

    return check


def _is_near(first: Any, second: Any, places: int | None, delta: Any) -> bool:
    if first == second or delta is not None:
        return first == second or abs(first - second) <= delta
    return round(abs(first - second), 7 if places is None else places) == 0


def _same_items(first: Any, second: Any) -> bool:
    first, second = list(first), list(second)
    return all(first.count(item) == second.count(item) for item in first + second)


class TestCase:
    failureException = AssertionError

    def __init__(self, methodName: str = "runTest") -> None:
        self._testMethodName = methodName
        self._cleanups = ExitStack()

    def setUp(self) -> None:
        """Runs before each test."""

    def tearDown(self) -> None:
        """Runs after each test."""

    @classmethod
    def setUpClass(cls) -> None:
        """Runs before the first test of the class."""

    @classmethod
    def tearDownClass(cls) -> None:
        """Runs after the last test of the module."""

    def addCleanup(self, function: Any, /, *args: Any, **kwargs: Any) -> None:
        self._cleanups.callback(function, *args, **kwargs)

    def doCleanups(self) -> None:
        self._cleanups.close()

    def fail(self, msg: Any = None) -> None:
        raise self.failureException(msg)

    def skipTest(self, reason: str) -> None:
        raise SkipTest(reason)

    @contextmanager
    def subTest(self, msg: Any = None, **params: Any) -> Any:
        """The first subtest that fails ends the test. One that is skipped does not."""
        try:
            yield
        except SkipTest:
            pass
        except Exception as error:
            error.add_note(f"in the subtest {msg or params}")
            raise

    assertTrue = _assertion(bool, "{} is not true")
    assertFalse = _assertion(operator.not_, "{} is not false")
    assertEqual = _assertion(operator.eq, "{} != {}")
    assertListEqual = assertTupleEqual = assertDictEqual = assertSetEqual = assertEqual
    assertSequenceEqual = _assertion(lambda a, b: list(a) == list(b), "{} != {}")
    assertCountEqual = _assertion(_same_items, "{} and {} differ in their items")
    assertNotEqual = _assertion(operator.ne, "{} == {}")
    assertLess = _assertion(operator.lt, "{} not less than {}")
    assertLessEqual = _assertion(operator.le, "{} not less than or equal to {}")
    assertGreater = _assertion(operator.gt, "{} not greater than {}")
    assertGreaterEqual = _assertion(operator.ge, "{} not greater than or equal to {}")
    assertIs = _assertion(operator.is_, "{} is not {}")
    assertIsNot = _assertion(operator.is_not, "{} is {}")
    assertIsNone = _assertion(lambda value: value is None, "{} is not None")
    assertIsNotNone = _assertion(lambda value: value is not None, "unexpectedly {}")
    assertIn = _assertion(lambda item, items: item in items, "{} not found in {}")
    assertNotIn = _assertion(lambda item, items: item not in items, "{} unexpectedly found in {}")
    assertIsInstance = _assertion(isinstance, "{} is not an instance of {}")
    assertNotIsInstance = _assertion(lambda a, b: not isinstance(a, b), "{} is an instance of {}")

    def assertAlmostEqual(
        self, first: Any, second: Any, places: int | None = None, msg: Any = None, delta: Any = None
    ) -> None:
        if not _is_near(first, second, places, delta):
            self.fail(msg or f"{first!r} != {second!r} (they differ by {abs(first - second)!r})")

    def assertNotAlmostEqual(
        self, first: Any, second: Any, places: int | None = None, msg: Any = None, delta: Any = None
    ) -> None:
        if _is_near(first, second, places, delta):
            self.fail(msg or f"{first!r} is nearly {second!r}")

    def assertRaises(self, expected: Any, *call: Any, **kwargs: Any) -> Any:
        return self.assertRaisesRegex(expected, None, *call, **kwargs)

    def assertRaisesRegex(self, expected: Any, regex: Any, *call: Any, **kwargs: Any) -> Any:
        return pytest.raises(expected, *call, match=regex, **kwargs)

    def assertWarns(self, expected: Any) -> Any:
        return pytest.warns(expected)


def main(*, argv: Any = None, verbosity: int = 1, exit: bool = True) -> None:
    status = pytest.main([])
    if exit:
        sys.exit(status)
