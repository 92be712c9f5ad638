"""functools, itertools, operator, contextlib, heapq and bisect."""

from transcript import show

import bisect
import contextlib
import functools
import heapq
import io
import itertools
import operator


@functools.lru_cache(maxsize=4)
def fibonacci(n):
    """Counts rabbits."""
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


@functools.total_ordering
class Size:
    def __init__(self, n):
        self.n = n

    def __eq__(self, other):
        return self.n == other.n

    def __gt__(self, other):
        return self.n > other.n

    @functools.cached_property
    def double(self):
        print("computed")
        return 2 * self.n


@functools.singledispatch
def kind(value):
    return "other"


@kind.register
def _(value: int):
    return "int"


@contextlib.contextmanager
def step(name):
    print("enter", name)
    try:
        yield name
    except KeyError:
        print("swallowed by", name)
    finally:
        print("leave", name)


with contextlib.ExitStack() as stack:
    stack.enter_context(step("a"))
    stack.callback(print, "callback")
    raise KeyError
with contextlib.suppress(ValueError), step("b"), contextlib.nullcontext():
    raise ValueError
step("c")(print)("decorated")
with contextlib.redirect_stdout(io.StringIO()) as captured:
    print("hidden")

show(globals() | vars(itertools), r'''
captured.getvalue(), fibonacci(30), fibonacci.cache_info(), fibonacci.__name__, fibonacci.__doc__
Size(1) < Size(2), Size(2) <= Size(2), Size(1) >= Size(2), (s := Size(2)).double, s.double, kind(True), kind("")
functools.reduce(operator.mul, [2, 3], 4), functools.partial(int, base=2)("11"), sorted([1, 3, 2], key=functools.cmp_to_key(lambda a, b: b - a))
functools.reduce(operator.add, [])
operator.itemgetter(1, 0)("ab"), operator.attrgetter("real.imag")(1), operator.methodcaller("split", ",")("a,b"), operator.iand(6, 3), operator.not_(0), operator.is_not(1, None), operator.ge(1, 2)
list(islice(count(5, 2), 1, 7, 3)), list(islice(cycle("ab"), 3)), list(repeat(0, 2)), list(chain("a", [1])), list(chain.from_iterable(["ab", "c"]))
list(accumulate([1, 2, 3])), list(accumulate([2, 3], operator.mul, initial=1)), list(pairwise("abc")), list(batched("abcde", 2))
list(product("ab", [1, 2])), list(product([0, 1], repeat=2)), list(product()), list(permutations(range(3), 2)), list(combinations("abc", 2)), list(combinations_with_replacement("ab", 2))
[(k, list(g)) for k, g in groupby("aabca")], list(zip_longest("ab", [1], fillvalue=0)), [list(t) for t in tee(iter("ab"))], list(starmap(pow, [(2, 3)]))
list(takewhile(bool, [1, 0, 2])), list(dropwhile(bool, [1, 0, 2])), list(filterfalse(None, [0, 1])), list(compress("abc", [1, 0, 1]))
(h := [5, 3, 8, 1, 9, 2, 3], heapq.heapify(h), h.copy(), heapq.heappush(h, 0), heapq.heappop(h), heapq.heappushpop(h, 4), heapq.nlargest(2, h), list(heapq.merge([1, 4], [], [2, 3])))
bisect.bisect_left([1, 2, 2, 3], 2), bisect.bisect([1, 2, 2, 3], 2), (b := [1, 3], bisect.insort(b, 2))
[*map(functools.cache(type), (1, 1.0))]
''')
print("ok")
