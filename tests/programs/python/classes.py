from _failures import fails


class Root:
    created = []

    def __init_subclass__(cls, tag=None):
        cls.created.append((cls.__name__, tag))

    def __init__(self):
        self.__secret = "root"

    def path(self):
        return ["root", self.__secret]

    @classmethod
    def make(cls):
        return cls()


class Left(Root, tag="l"):
    def path(self):
        return ["left", *super().path()]


class Right(Root):
    def __init__(self):
        super().__init__()
        self.__secret = "right"

    def path(this):
        return ["right", *[super().path() for _ in "x"][0]]


class Both(Left, Right):
    @classmethod
    def make(cls):
        return super().make()


assert Both.make().path() == ["left", "right", "root", "root"]
assert Both.__mro__ == (Both, Left, Right, Root, object) and Root.__subclasses__() == [Left, Right]
assert Root.created == [("Left", "l"), ("Right", None), ("Both", None)]
assert vars(Both()) == {"_Root__secret": "root", "_Right__secret": "right"}
assert isinstance(Both(), (int, Left | None)) and Both().path.__func__ is Left.path
fails(lambda: type("Bad", (Root, Left), {}), TypeError, "Cannot create a consistent method")
fails(lambda: type("Bad", (list, dict), {}), TypeError, "multiple bases have instance lay-out")
fails(lambda: Both().missing, AttributeError, "'Both' object has no attribute 'missing'")
fails(lambda: setattr(int, "extra", 1), TypeError, "cannot set 'extra' attribute of immutable")


class Positive:
    def __set_name__(self, owner, name):
        self.name = "_" + name

    def __get__(self, instance, owner):
        return self if instance is None else getattr(instance, self.name)

    def __set__(self, instance, value):
        setattr(instance, self.name, abs(value))


class Box:
    width = Positive()
    size = 3
    doubles = [n * 2 for n in range(size)]

    @property
    def area(self):
        return self.width**2

    @area.setter
    def area(self, value):
        self.width = value**0.5

    @staticmethod
    def unit():
        return 1

    def __getattr__(self, name):
        if name.startswith("_"):
            raise AttributeError(name)
        return name.upper()


box = Box()
box.width = -3
box.area += 7
assert (box.width, box.unit(), box.other, Box.doubles) == (4, 1, "OTHER", [0, 2, 4])
assert not hasattr(box, "_hidden") and isinstance(Box.width, Positive)
Box.unit = lambda self: 2
assert box.unit() == 2
fails(lambda: delattr(box, "area"), AttributeError, "property 'area' of 'Box' object has no deleter")
fails(lambda: Box(1), TypeError, "Box() takes no arguments")


class Registry(type):
    @classmethod
    def __prepare__(cls, name, bases):
        return {"prepared": name}

    def __new__(cls, name, bases, members):
        return super().__new__(cls, name, bases, {**members, "instances": 0})

    def __call__(cls, *args):
        cls.instances += 1
        return super().__call__(*args)

    def __iter__(cls):
        return iter(cls.prepared)

    def __instancecheck__(cls, other):
        return other == "anything"


class Counted(metaclass=Registry):
    def __init__(self, value):
        super().__init__()
        self.value = value

    def __class_getitem__(cls, item):
        return cls, item


assert Counted(5).value == 5 and Counted.instances == 1 and "".join(Counted) == "Counted"
assert isinstance("anything", Counted) and Counted[int] == (Counted, int)
assert repr(Counted) == "<class '__main__.Counted'>" and type(Counted) is Registry


class Metres(float):
    def __new__(cls, value, label):
        self = super().__new__(cls, value)
        self.label = label
        return self


class Pair(tuple):
    def __new__(cls, *items):
        return super().__new__(cls, items)


class Defaults(dict):
    def __missing__(self, key):
        return key * 2

    def __setitem__(self, key, value):
        super().__setitem__(key, -value)


class Flag(int):
    def __repr__(self):
        return f"Flag({int(self)})"


class Word(str):
    pass


length = Metres(1.5, "rod")
assert (length * 2, length.label, f"{length:.2f}", type(-length)) == (3, "rod", "1.50", float)
assert Pair(1, 2) == (1, 2) and type(Pair()) is Pair and type(()) is tuple
defaults = Defaults(a=1)
defaults["b"] = 2
assert (defaults["a"], defaults["b"], defaults["c"]) == (1, -2, "cc")
assert (str(Flag(2)), "abc"[Flag(2)], Flag(2**70) >> 69, {2: 0}[Flag(2)]) == ("Flag(2)", "c", 2, 0)
assert {"k": 1}[Word("k")] == 1 and type("k") is str and type(Word("k") + "") is str


class Node(list):
    __hash__ = object.__hash__

    def label(self):
        return "method"


# One place in the code sees the class and the instance change under it.
node, labels = Node(), []
for change in (
    lambda: setattr(node, "label", lambda: "own"),
    lambda: setattr(Node, "label", property(lambda self: lambda: "property")),
    lambda: delattr(Node, "label"),
    lambda: None,
):
    labels.append(node.label())
    change()
assert labels == ["method", "own", "property", "own"] and len({node, Node()}) == 2
print("ok")
