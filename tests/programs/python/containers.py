from _failures import fails

BOUNDS = [None, -9, -3, -1, 0, 1, 4, 9, 10**30]
for start in BOUNDS:
    for stop in BOUNDS:
        for step in (None, 1, 2, -1, -3):
            part = slice(start, stop, step)
            taken = list(range(6)[part])
            assert [0, 1, 2, 3, 4, 5][part] == taken == list((0, 1, 2, 3, 4, 5)[part])
            assert "aé€𝄞bc"[part] == "".join("aé€𝄞bc"[i] for i in taken)
            rest = list(range(6))
            del rest[part]
            assert rest == [i for i in range(6) if i not in taken]

items = [0, 1, 2, 3]
items[1:3] = "abc"
items[::2] = [7, 8, 9]
items[4:1] = items[:1]
items += items[:1]
items *= 2
assert items == [7, "a", 8, "c", 7, 9, 7] * 2
items.append(items)
assert repr(items[-1:]).endswith("7, [...]]]")
assert (1, 2) < (1, 2, 0) < (1, 3) and [1, [2]] == [1, [2]] != [1, (2,)]
assert repr(("it's", 'a"\n\x00é\u200b', b"\xff'", (1,))) == (
    """("it's", 'a"\\n\\x00é\\u200b', b"\\xff'", (1,))"""
)

table = {i * 1024: i for i in range(100)}
for i in range(0, 100, 2):
    del table[i * 1024]
table[0] = "last"
assert list(table.values()) == [*range(1, 100, 2), "last"] and 2048 not in table
while len(table) > 1:
    key, value = table.popitem()
    table[key] = value
    assert table.pop(key) == value
assert table == {1024: 1} and {**table, "a": 2} | {"a": 3} == {1024: 1, "a": 3}
assert table.keys() & [1024, 5] == {1024} and table.items() == {(1024, 1)}
assert repr(table.items()) == "dict_items([(1024, 1)])"

assert list(set([100, 3, 17, 64, 8])) == [64, 3, 100, 8, 17]
assert list({n * 37 % 101 for n in range(12)}) == [0, 67, 3, 37, 74, 10, 47, 84, 20, 30, 57, 94]
assert {1, 2} | {3} == {1, 2, 3} > {1, 2} and {1, 2} ^ {2, 3} == {1, 3} and {1, 2} - {1} == {2}
assert {frozenset([1, 2]): 3}[frozenset([2, 1])] == 3 and {1} in {frozenset([1])}
assert range(0, 9, 3) == range(0, 7, 3) and 6 in range(9, 0, -3) and len(range(-5, 5, 4)) == 3

first, *middle, (last, [letter]) = 1, 2, 3, (4, "x")
assert (first, middle, last, letter) == (1, [2, 3], 4, "x")


def grow_while_iterating():
    for key in table:
        table[key + 1] = 0


def unpack_two(source):
    a, b = source


fails(grow_while_iterating, RuntimeError, "dictionary changed size during iteration")
fails(lambda: unpack_two([1]), ValueError, "not enough values to unpack (expected 2, got 1)")
fails(lambda: unpack_two("abc"), ValueError, "too many values to unpack (expected 2)")
fails(lambda: unpack_two(1), TypeError, "cannot unpack non-iterable int object")
fails(lambda: middle[2], IndexError, "list index out of range")
fails(lambda: middle["a"], TypeError, "list indices must be integers or slices, not str")
fails(lambda: middle[::0], ValueError, "slice step cannot be zero")
fails(lambda: {middle: 1}, TypeError, "unhashable type: 'list'")
assert fails(lambda: table["a"], KeyError, "'a'").args == ("a",)
print("ok")
