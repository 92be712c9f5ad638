from __future__ import annotations

from typing import Any


class defaultdict(dict):
    def __init__(self, default_factory: Any = None, /, *args: Any, **kwargs: Any) -> None:
        if default_factory is not None and not callable(default_factory):
            raise TypeError("first argument must be callable or None")
        super().__init__(*args, **kwargs)
        self.default_factory = default_factory

    def __missing__(self, key: Any) -> Any:
        if self.default_factory is None:
            raise KeyError(key)
        self[key] = value = self.default_factory()
        return value

    def copy(self) -> defaultdict:
        return type(self)(self.default_factory, self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.default_factory!r}, {dict(self)!r})"


class OrderedDict(dict):
    def move_to_end(self, key: Any, last: bool = True) -> None:
        moved = {key: dict.pop(self, key)}
        if not last:
            moved.update(self)
            dict.clear(self)
        dict.update(self, moved)

    def popitem(self, last: bool = True) -> tuple:
        if last or not self:
            return super().popitem()
        key = next(iter(self))
        return key, self.pop(key)

    def copy(self) -> OrderedDict:
        return type(self)(self)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, OrderedDict):
            return list(self.items()) == list(other.items())
        return dict(self) == other

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __repr__(self) -> str:
        return f"{type(self).__name__}({dict(self) or ''})"


class Counter(dict):
    def __init__(self, items: Any = None, /, **counts: int) -> None:
        self.update(items, **counts)

    def __missing__(self, key: Any) -> int:
        return 0

    def _tally(self, items: Any, counts: dict, sign: int) -> None:
        pairs = items.items() if hasattr(items, "items") else ((item, 1) for item in items)
        for item, count in [*pairs, *counts.items()]:
            self[item] = self.get(item, 0) + sign * count

    def update(self, items: Any = None, /, **counts: int) -> None:
        self._tally(() if items is None else items, counts, 1)

    def subtract(self, items: Any = None, /, **counts: int) -> None:
        self._tally(() if items is None else items, counts, -1)

    def total(self) -> int:
        return sum(self.values())

    def most_common(self, n: int | None = None) -> list[tuple]:
        return sorted(self.items(), key=lambda pair: pair[1], reverse=True)[:n]

    def elements(self) -> Any:
        return (item for item, count in self.items() for _ in range(count))

    def copy(self) -> Counter:
        return type(self)(self)

    def _combine(self, other: Any, combine: Any) -> Any:
        if not isinstance(other, Counter):
            return NotImplemented
        counts = {item: combine(self[item], other[item]) for item in [*self, *other]}
        return Counter({item: count for item, count in counts.items() if count > 0})

    def __add__(self, other: Any) -> Any:
        return self._combine(other, lambda a, b: a + b)

    def __sub__(self, other: Any) -> Any:
        return self._combine(other, lambda a, b: a - b)

    def __or__(self, other: Any) -> Any:
        return self._combine(other, max)

    def __and__(self, other: Any) -> Any:
        return self._combine(other, min)

    def _become(self, counts: Counter) -> Counter:
        self.clear()
        self.update(counts)
        return self

    def __iadd__(self, other: Any) -> Counter:
        return self._become(self + Counter(other))

    def __isub__(self, other: Any) -> Counter:
        return self._become(self - Counter(other))

    def __ior__(self, other: Any) -> Counter:
        return self._become(self | Counter(other))

    def __iand__(self, other: Any) -> Counter:
        return self._become(self & Counter(other))

    def __pos__(self) -> Counter:
        return self + Counter()

    def __neg__(self) -> Counter:
        return Counter() - self

    def __repr__(self) -> str:
        return f"{type(self).__name__}({dict(self.most_common()) or ''})"
