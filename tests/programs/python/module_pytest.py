"""pytest and unittest: the transcript holds the failures and the totals."""

import os
import unittest
import warnings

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


class TestChecks:
    def setup_method(self):
        self.value = 0.1 + 0.2

    def test_approx(self):
        assert [self.value] == pytest.approx([0.3]) and 0.31 != pytest.approx(0.3, abs=1e-3)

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


assert pytest.main([__file__, "-q"]) == 1
print("ok")
