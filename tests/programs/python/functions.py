from _failures import fails


def every_kind(a, b=2, /, c=3, *rest, d, e=5, **named):
    return a, b, c, rest, d, e, named


assert every_kind(1, d=4) == (1, 2, 3, (), 4, 5, {})
assert every_kind(*"wxyz", **{"d": 0}, a=9) == ("w", "x", "y", ("z",), 0, 5, {"a": 9})
assert every_kind.__defaults__ == (2, 3) and every_kind.__kwdefaults__ == {"e": 5}
assert every_kind.__code__.co_varnames == ("a", "b", "c", "d", "e", "rest", "named")


def three(a, b, c=0):
    """Its text."""


assert (three.__name__, three.__doc__, three.__module__) == ("three", "Its text.", "__main__")
fails(three, TypeError, "three() missing 2 required positional arguments: 'a' and 'b'")
fails(lambda: three(1, 2, 3, 4), TypeError, "three() takes from 2 to 3 positional arguments but 4")
fails(lambda: three(1, 2, a=1), TypeError, "three() got multiple values for argument 'a'")
fails(lambda: three(1, 2, z=1), TypeError, "three() got an unexpected keyword argument 'z'")
fails(lambda: three(1, b=1, **{"b": 2}), TypeError)
fails(lambda: every_kind(1), TypeError, "every_kind() missing 1 required keyword-only argument")


def counter(count):
    def middle():
        def step():
            nonlocal count
            count += 1
            return count

        return step

    return middle(), lambda: count


step, peek = counter(10)
assert (step(), step(), peek()) == (11, 12, 12)
assert step.__qualname__ == "counter.<locals>.middle.<locals>.step"
assert [f() for f in [lambda: i for i in range(3)]] == [2, 2, 2]
assert [f() for f in [lambda i=i: i for i in range(3)]] == [0, 1, 2]

total = 0


def shadow_then_global():
    total = "local"

    def inner():
        global total
        total += 1
        return (lambda: total)()

    return inner(), total


def read_too_early():
    print(total)
    total = 1


def walrus(values):
    kept = [last for value in values if (last := value * 2) > 2]
    del values
    return kept, sorted(locals())


assert shadow_then_global() == (1, "local")
fails(read_too_early, UnboundLocalError, "cannot access local variable 'total'")
assert walrus([1, 2, 3]) == ([4, 6], ["kept", "last"])
assert {x: y for x in range(3) for y in range(x) if y != 1} == {1: 0, 2: 0}
fails(lambda: x, NameError, "name 'x' is not defined")

order = []


def tagged(tag):
    order.append(f"made {tag}")
    return lambda function: order.append(f"applied {tag}") or function


@tagged("outer")
@tagged("inner")
def annotated[T](value: T, size: int | None = None) -> list[int]: ...


assert order == ["made outer", "made inner", "applied inner", "applied outer"]
assert repr(annotated.__annotations__["size"]) == "int | None"
assert annotated.__annotations__["return"] == list[int]

width, name = 6, "é"
assert f"{name!r:>{width}}|{width=}|{1 / 3:.2f}|{name!a}|{{}}" == "   'é'|width=6|0.33|'\\xe9'|{}"

space = {"seed": 2}
exec("def twice(n):\n    return n * seed\nresult = twice(4)", space)
assert space["result"] == 8 and eval("twice(n)", space, {"n": 5}) == 10
assert eval("[x * n for x in (1, 2)]", {"n": 0}, {"n": 3}) == [3, 6]


def grow_text():
    """First line.

    Second line.
    """
    text = kept = str(12)
    for _ in range(3):
        text += "é"
        assert text in {text: 0} and hash(text) == hash("12" + "é" * (len(text) - 2))
    return text, kept


assert grow_text() == ("12ééé", "12") and grow_text.__doc__ == "First line.\n\nSecond line.\n"
print("ok")
