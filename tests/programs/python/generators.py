from _failures import fails

log = []


def averager():
    total = count = 0
    try:
        while (value := (yield total / max(count, 1))) is not None:
            total, count = total + value, count + 1
    except KeyError:
        yield "recovered"
    except IndexError:
        return "early"
    finally:
        log.append("inner closed")
    return count


def delegator():
    log.append([0, (yield from averager())])
    yield from "ab"


g = delegator()
assert (next(g), g.send(2), g.send(4), next(g), list(g)) == (0, 2, 3, "a", ["b"])
assert log == ["inner closed", [0, 2]]

g = delegator()
next(g)
assert g.throw(KeyError()) == "recovered"
log.clear()
g.close()
assert log == ["inner closed"] and list(g) == []

g = delegator()
next(g)
assert g.throw(IndexError) == "a" and log[-1] == [0, "early"]
fails(lambda: g.throw(OSError("mine")), OSError, "mine")

g = averager()
fails(lambda: g.send(1), TypeError, "can't send non-None value to a just-started generator")
g.send(None)
assert fails(lambda: g.send(None), StopIteration).value == 0
assert next(g, "default") == "default"

# One that is dropped half-way still cleans up.
log.clear()
for _ in averager():
    break
assert list(log) == ["inner closed"]


def leaks_stop():
    yield next(iter([]))


def stubborn():
    try:
        yield
    except GeneratorExit:
        yield


def returns():
    return 5
    yield


fails(lambda: list(leaks_stop()), RuntimeError, "generator raised StopIteration")
assert fails(lambda: next(returns()), StopIteration).value == 5
g = stubborn()
next(g)
fails(g.close, RuntimeError, "generator ignored GeneratorExit")
g = (next(g) for _ in range(2))
fails(lambda: next(g), ValueError, "generator already executing")
fails(lambda: (x for x in 3), TypeError, "'int' object is not iterable")
print("ok")
