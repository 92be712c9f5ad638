from _failures import fails


class Point:
    __match_args__ = ("x", "y")
    ORIGIN = "origin"

    def __init__(self, x, y):
        self.x, self.y = x, y


def classify(subject):
    match subject:
        case None | True:
            return "singleton"
        case 1 | -2.5 | Point.ORIGIN as value:
            return "literal", value
        case int(n) if n > 9:
            return "large", n
        case []:
            return "empty"
        case [first, *middle, (_, last)]:
            return first, middle, last
        case {"kind": str() as kind, **rest}:
            return kind, rest
        case Point(0, y=height):
            return "axis", height
        case Point(z=_):
            return "unreached"
        case _:
            return "other"


assert classify(True) == "singleton" and classify(1) == ("literal", 1)
assert classify("origin") == ("literal", "origin") and classify(10) == ("large", 10)
assert classify(()) == classify(range(0)) == "empty" and classify("") == "other"
assert classify([1, 2, 3, [4, 5]]) == (1, [2, 3], 5) and classify([1, (2, 3)]) == (1, [], 3)
assert classify({"kind": "k", 1: 2}) == ("k", {1: 2}) and classify(Point(0, 7)) == ("axis", 7)
assert {classify(s) for s in (2, [1], [1, "ab"], {"kind": 1}, Point(1, 1))} == {"other"}


def too_many():
    match Point(1, 2):
        case Point(1, 2, 3):
            pass


fails(too_many, TypeError, "Point() accepts 2 positional sub-patterns (3 given)")
print("ok")
