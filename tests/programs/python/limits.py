"""What would overflow a stack or fill the memory ends in an exception instead."""

import gc
import sys

from _failures import fails


def nested(wrap, depth=30_000):
    value = None
    for _ in range(depth):
        value = wrap(value)
    return value


def endless():
    return endless()


class Mirror:
    def __getattr__(self, name):
        return getattr(self, name + "x")

    def __repr__(self):
        return repr([self.__class__()])


def endless_generator():
    yield from endless_generator()


fails(endless, RecursionError, "maximum recursion depth exceeded")
fails(lambda: Mirror().a, RecursionError)
fails(lambda: repr(Mirror()), RecursionError)
fails(lambda: list(endless_generator()), RecursionError)
deep = nested(lambda inner: [inner])
fails(lambda: repr(deep), RecursionError)
fails(lambda: deep == nested(lambda inner: [inner]), RecursionError)
del deep
nested(lambda inner: {0: inner})
nested(lambda inner: lambda: inner)


def depth(n):
    return n and 1 + depth(n - 1)


sys.setrecursionlimit(30_000)
assert depth(20_000) == 20_000

fails(lambda: [0] * 10**15, MemoryError)
fails(lambda: "ab" * 10**15, MemoryError)
fails(lambda: list(range(10**15)), MemoryError)
fails(lambda: 1 << 10**18, MemoryError)


class Noisy:
    freed = 0

    def __del__(self):
        Noisy.freed += 1


Noisy()
assert Noisy.freed == 1
gc.collect()
ring = []
ring.append({"ring": ring})
del ring
assert gc.collect() >= 2
print("ok")
