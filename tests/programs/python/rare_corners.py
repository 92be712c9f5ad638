"""Corners where CPython's answer is not the obvious one."""

import sys

from _failures import fails


class Base:
    def __lt__(self, other):
        return "less"

    def __gt__(self, other):
        return "greater"


class Heir(Base):
    pass


assert (Base() < Heir(), Heir() < Base()) == ("greater", "less")

fails(lambda: "%(a)s %s" % {"a": 1}, TypeError, "not enough arguments")
assert "%2.0c" % "a" == " a"
assert str(fails(lambda: "{!é}".format(1), ValueError)).isascii()
fails(lambda: float.fromhex("0x1p9999"), OverflowError)
assert float.fromhex("-inf") == float("-inf")

sys.modules["blocked"] = None
fails(lambda: __import__("blocked"), ModuleNotFoundError)
print("ok")
