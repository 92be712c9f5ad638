"""Special methods that change what the code that called them is in the middle of using."""

import functools
import sys

from _failures import fails


class Emptying:
    def __str__(self):
        problem.args = ()
        return "a"


problem = OSError(Emptying(), "b" * 50)
assert str(problem) == "[Errno a] " + "b" * 50


class Crowding:
    def __bool__(self):
        for i in range(100):
            setattr(Abstract, f"a{i}", i)
        return True

    def __iter__(self):
        return iter(["method"])


class Abstract:
    pass


Abstract.__abstractmethods__ = Crowding()
fails(Abstract, TypeError, "Can't instantiate abstract class Abstract")


class Renaming:
    def __repr__(self):
        Named.__name__ = "n" * 500
        return "r"


Named = type("m" * 40, (set,), {})
assert repr(Named([Renaming()])) in ("m" * 40 + "({r})", "n" * 500 + "({r})")


class Lying(str):
    def __len__(self):
        return 1


fails(lambda: "a".ljust(2**62, Lying("")), TypeError, "The fill character must be exactly one")


def replace_itself():
    static.__init__(len)
    return "whole"


static = staticmethod(replace_itself)
del replace_itself
assert static() == "whole"
fails(functools.partial(delattr, object, "__new__"), TypeError, "cannot set '__new__' attribute")


class Once:
    def __iter__(self):
        return self

    def __next__(self):
        del Once.__next__


def delegate():
    yield from Once()


fails(lambda: list(delegate()), AttributeError, "'Once' object has no attribute 'send'")


class Growing:
    def __getattr__(self, name):
        sys.modules.update({f"{name}{i}": sys for i in range(2000)})


sys.modules["sys"] = Growing()
print("ok")
