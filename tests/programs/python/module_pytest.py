"""pytest and unittest: the transcript holds the failures and the totals."""

import functools
import os
import unittest
import warnings

import numpy as np
import pytest

events = []


@pytest.fixture(params=[1, 2])
def number(request):
    events.append("up")
    yield request.param
    events.append("down")


@pytest.fixture(scope="module")
def table():
    events.append("table")
    return {}


def test_fixtures(number, table, monkeypatch, capsys):
    monkeypatch.setenv("NUMBER", str(number))
    print(os.environ["NUMBER"])
    table[number] = capsys.readouterr().out


def test_cleanup(table):
    assert table == {1: "1\n", 2: "2\n"} and "NUMBER" not in os.environ
    assert events.count("table") == 1 and events.count("up") == events.count("down") == 2


@pytest.mark.parametrize("a, b", [(1, "x"), pytest.param(2, "y", marks=pytest.mark.skip), (3, [])])
@pytest.mark.parametrize("flag", [True, False])
def test_product(a, b, flag):
    assert flag or a != 3


@pytest.mark.skipif(True, reason="never")
def test_skipped():
    raise AssertionError


def test_missing_module():
    pytest.importorskip("absent_module")


@pytest.mark.xfail(raises=KeyError)
def test_expected_failure():
    raise KeyError


def test_generator():
    raise AssertionError
    yield


def divide(a, b, number):
    return a / b


test_partial = functools.partial(divide, 1, b=0)


class Decorator:
    def __init__(self, function):
        functools.update_wrapper(self, function)

    def __call__(self):
        self.__wrapped__()


@Decorator
def test_decorated():
    raise AssertionError


@pytest.mark.filterwarnings("error::UserWarning", "ignore::absent_module.Warning")
def test_warning_as_error():
    warnings.warn("raised")


def test_marks_itself(request):
    request.applymarker(pytest.mark.xfail(strict=True))


class TestChecks:
    def setup_method(self):
        self.value = 0.1 + 0.2

    def test_approx(self):
        assert [self.value] == pytest.approx([0.3]) and 0.31 != pytest.approx(0.3, abs=1e-3)

    def test_approx_of_arrays(self):
        one, square = pytest.approx(1.0), np.ones((2, 2))
        assert [] != one and [1.0, 1.0] != one and [[1.0]] != pytest.approx([1.0])
        assert square == one and square == pytest.approx(square) and 1.0 == pytest.approx(square)
        assert square != pytest.approx(square[0]) and square * 2 != pytest.approx(square)

    @classmethod
    def test_of_class(cls):
        raise AssertionError

    @pytest.mark.parametrize("size", [1, 0])
    @classmethod
    def test_marked_of_class(cls, size):
        assert size

    def test_raises(self):
        with pytest.raises(ValueError, match="literal") as caught, pytest.warns(UserWarning):
            warnings.warn("first")
            int("x")
        assert caught.type is ValueError

    def test_nothing_raised(self):
        with pytest.raises(ValueError):
            pass


class Classic(unittest.TestCase):
    def setUp(self):
        self.items = [1, 2]

    def test_passes(self):
        self.assertIn(1, self.items)
        self.assertAlmostEqual(0.1 + 0.2, 0.3)
        self.assertRaises(IndexError, self.items.pop, 5)

    def test_fails(self):
        self.assertEqual(self.items, [])

    @unittest.skipUnless(False, "never")
    def test_skipped(self):
        self.fail()


class Single(unittest.TestCase):
    def runTest(self):
        with self.subTest():
            self.skipTest("only this part")
        self.fail()


assert pytest.main([__file__, "-q"]) == 1
print("ok")
