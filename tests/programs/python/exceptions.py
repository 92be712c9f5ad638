import sys

from _failures import fails

log = []


class Manager:
    def __init__(self, name, swallows=False):
        self.name, self.swallows = name, swallows

    def __enter__(self):
        return self.name

    def __exit__(self, kind, error, traceback):
        log.append((self.name, kind))
        return self.swallows


def leave_in_every_way():
    for way in ("continue", "raise", "break", "unreached"):
        try:
            with Manager("outer", swallows=True), Manager(way) as name:
                if name == "continue":
                    continue
                if name == "raise":
                    raise KeyError
                break
        finally:
            log.append("finally")
    else:
        log.append("unreached")
    try:
        try:
            return "kept"
        finally:
            for _ in range(2):
                with Manager("cleanup"):
                    pass
    finally:
        log.append("last")


assert leave_in_every_way() == "kept"
assert log[:3] == [("continue", None), ("outer", None), "finally"]
assert log[3:6] == [("raise", KeyError), ("outer", KeyError), "finally"]
assert log[6:] == [("break", None), ("outer", None), "finally", *[("cleanup", None)] * 2, "last"]


def overridden():
    try:
        raise ValueError
    finally:
        return "finally wins"


assert overridden() == "finally wins"


class Custom(ValueError):
    def __init__(self, code):
        super().__init__(f"code {code}")
        self.code = code


def chained(explicit):
    try:
        {}["key"]
    except (TypeError, LookupError) as error:
        try:
            raise OSError
        except OSError:
            assert isinstance(sys.exception(), OSError)
        assert sys.exception() is error
        if explicit:
            raise Custom(1) from error
        raise Custom(2)


assert type(fails(lambda: chained(True), Custom, "code 1").__cause__) is KeyError
implicit = fails(lambda: chained(False), Custom)
assert implicit.__cause__ is None and type(implicit.__context__) is KeyError
assert sys.exception() is None and repr(implicit) == "Custom('code 2')"


def rethrow():
    raise


def through_native_code():
    try:
        sorted([1, 2], key=lambda n: chained(True))
    except Custom as error:
        error.seen = True
        rethrow()


assert fails(through_native_code, Custom).seen
fails(rethrow, RuntimeError, "No active exception to reraise")

try:
    pass
except Exception:
    log.clear()
else:
    log.append("else")
try:
    int("x")
except ValueError as caught:
    pass
assert log[-1] == "else" and "caught" not in globals()


def raises(value):
    raise value


def asserts():
    assert 1 + 1 == 3


fails(lambda: raises(3), TypeError, "exceptions must derive from BaseException")
assert fails(asserts, AssertionError).args == ()
assert str(ValueError(1, "a")) == "(1, 'a')" and SystemExit(3).code == 3
assert str(OSError(2, "gone", "a")) == "[Errno 2] gone: 'a'" and OSError(2, "gone").errno == 2
print("ok")
