"""The methods of containers, and the builtins on iterators and objects."""

from transcript import show


class Pair(tuple):
    def __new__(cls, a, b):
        return super().__new__(cls, (a, b))


class Empty(tuple):
    pass


class Bag:
    size = 2

    def __len__(self):
        return 2

    def __getitem__(self, index):
        return [10, 20][index]


def finished():
    return "result"
    yield


show(globals(), r'''
(x := [3, 1], x.append(2), x.extend(x), x.insert(-1, 9), x.insert(99, 8), x.pop(), x.pop(0), x.remove(1), x.index(2, 1), x.count(2))
(x := [3, 1, 2], x.sort(reverse=True), x.copy(), x.reverse(), x.copy(), x.clear())
[].pop()
[1].pop(3)
[1].remove(2)
[1].index(2)
(1,).index(2)
sorted("bAaB", key=str.lower), sorted("bAaB", key=str.lower, reverse=True), sorted((i * 7) % 11 for i in range(11))
sorted([1, "a"])
Pair(1, 2), type(Pair(1, 2)).__name__, type(Empty()).__name__, type(tuple()).__name__, tuple("ab"), list({1: 2})
dict([(1, 2)], a=3), dict(self=1, source=2), dict.fromkeys("ab", 0), {1: 2}.get(3), {1: 2}.get(3, 4), list(reversed({1: 2, 3: 4}))
(d := {1: 2}, d.setdefault(1, 5), d.setdefault(2, 6), d.update({3: 4}, k=0), d.pop(1), d.pop(9, None), d.popitem(), d.copy(), d.items())
{}.pop((1, 2))
{}.popitem()
(s := {1, 2}, s.add(3), s.discard(9), s.remove(1), s.update([4], [5]), s.difference_update([5]), s.intersection_update(range(4)))
{1}.union([2], (3,)), {1, 2}.intersection([2]), frozenset([1, 2]).difference([1]), {1, 2}.symmetric_difference([2, 3])
{1}.issubset([1, 2]), {1}.issuperset([1, 2]), {1}.isdisjoint([2]), set(), frozenset()
set().pop()
{1}.remove(2)
range(3), range(1, 9, 2).index(5), range(5).count(7), range(2, 3).stop, list(reversed(range(0, 10, 3))), slice(2).indices(9), slice(1, None, -1).indices(5)
range(1.5)
list(zip("ab", range(5))), list(zip()), list(map(pow, [2, 3], [3, 2])), list(filter(None, [0, 1])), list(enumerate("ab", start=5))
list(zip("ab", "abc", strict=True))
list(zip("ab", "ab", "a", strict=True))
list(reversed("ab")), list(reversed(Bag())), list(iter([3, 2, 1, 0].pop, 2)), next(iter([]), "end"), any(iter([0, 1])), all([])
reversed({1})
next(finished())
next([])
getattr(Bag, "size"), getattr(Bag, "other", 1), hasattr(1, "real"), callable(Bag), callable(Bag()), vars(Bag()), "size" in dir(Bag())
(b := Bag(), setattr(b, "a", 1), dict(vars(b)), delattr(b, "a"), vars(b))[1:]
id(b) == id(b), id(1) == id(1.0), isinstance(1, (str, complex, int)), issubclass(bool, int)
(scope := {"n": 2}, exec("def f(): return n + 1", scope), scope["f"](), eval("n * m", scope, {"m": 4}))[1:]
print(1, "a", None, sep="-", end="!\n")
''')
print("ok")
