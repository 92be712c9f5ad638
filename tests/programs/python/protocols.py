from _failures import fails


class Vector:
    def __init__(self, *items):
        self.items = list(items)

    def __add__(self, other):
        if not isinstance(other, Vector):
            return NotImplemented
        return Vector(*(a + b for a, b in zip(self, other)))

    def __rmul__(self, scale):
        return Vector(*(scale * a for a in self))

    def __imatmul__(self, other):
        self.items.append(other)
        return self

    def __neg__(self):
        return -1 * self

    def __eq__(self, other):
        return self.items == other.items if isinstance(other, Vector) else NotImplemented

    def __lt__(self, other):
        return len(self) < len(other)

    def __len__(self):
        return len(self.items)

    def __getitem__(self, index):
        return self.items[index]

    def __call__(self, index, *, scale=1):
        return self[index] * scale

    def __format__(self, spec):
        return spec.join(map(str, self))


class Priority(Vector):
    def __radd__(self, other):
        return "subclass first"


v = Vector(1, 2)
assert v + v == 2 * v != -v and v != 3 and v + Priority() == "subclass first"
assert v > Vector(1) and 2 in v and 3 not in v and v and not Vector()
assert v(1, scale=3) == 6 and f"{v:-}" == "1-2" and callable(v) and not callable(3)
same = v
v @= 3
assert v is same
v += v
assert v is not same and list(v) == [2, 4, 6]
fails(lambda: v + 1, TypeError, "unsupported operand type(s) for +: 'Vector' and 'int'")
fails(lambda: hash(v), TypeError, "unhashable type: 'Vector'")
fails(lambda: v <= v, TypeError)


class Countdown:
    def __init__(self, start):
        self.left = start

    def __iter__(self):
        return self

    def __next__(self):
        if self.left == 0:
            raise StopIteration
        self.left -= 1
        return self.left

    def __index__(self):
        return self.left


assert [*Countdown(3)] == [2, 1, 0] and "abc"[Countdown(1) :] == "bc" and float(Countdown(2)) == 2


class Spy:
    log = []

    def __getattribute__(self, name):
        Spy.log.append(name)
        return object.__getattribute__(self, name)

    def __setattr__(self, name, value):
        super().__setattr__(name, value + 1)

    def __delattr__(self, name):
        Spy.log.append("del " + name)


spy = Spy()
spy.a = 1
del spy.a
assert spy.a == 2 and Spy.log == ["del a", "a"]


class Wrong:
    def __repr__(self):
        return 1

    def __bool__(self):
        return 1


fails(lambda: repr(Wrong()), TypeError, "__repr__ returned non-string (type int)")
fails(lambda: not Wrong(), TypeError, "__bool__ should return bool, returned int")
assert (3).__add__(4) == 7 and (3).__add__("a") is NotImplemented and [5].__getitem__(0) == 5
assert hasattr([], "__len__") and not hasattr([], "__sub__") and not hasattr(1.0, "__index__")
print("ok")
