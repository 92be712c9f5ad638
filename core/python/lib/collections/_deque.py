from __future__ import annotations

from collections.abc import MutableSequence
from typing import Any


class deque(MutableSequence):
    """Keeps its items in a dictionary by position, which makes both ends cheap."""

    def __init__(self, iterable: Any = (), maxlen: int | None = None) -> None:
        if maxlen is not None and maxlen < 0:
            raise ValueError("maxlen must be non-negative")
        self.maxlen = maxlen
        self.clear()
        self.extend(iterable)

    def clear(self) -> None:
        self._items: dict[int, Any] = {}
        self._first = 0

    def append(self, item: Any) -> None:
        self._items[self._first + len(self._items)] = item
        if self.maxlen is not None and len(self._items) > self.maxlen:
            self.popleft()

    def appendleft(self, item: Any) -> None:
        self._first -= 1
        self._items[self._first] = item
        if self.maxlen is not None and len(self._items) > self.maxlen:
            self.pop()

    def pop(self) -> Any:
        if not self._items:
            raise IndexError("pop from an empty deque")
        return self._items.pop(self._first + len(self._items) - 1)

    def popleft(self) -> Any:
        if not self._items:
            raise IndexError("pop from an empty deque")
        self._first += 1
        return self._items.pop(self._first - 1)

    def extendleft(self, items: Any) -> None:
        for item in list(items):
            self.appendleft(item)

    def rotate(self, n: int = 1) -> None:
        for _ in range(abs(n) % max(len(self), 1)):
            if n > 0:
                self.appendleft(self.pop())
            else:
                self.append(self.popleft())

    def insert(self, index: int, item: Any) -> None:
        if len(self) == self.maxlen:
            raise IndexError("deque already at its maximum size")
        items = list(self)
        items.insert(index, item)
        self._items, self._first = dict(enumerate(items)), 0

    def copy(self) -> deque:
        return type(self)(self, self.maxlen)

    __copy__ = copy

    def _position(self, index: int) -> int:
        if not -len(self) <= index < len(self):
            raise IndexError("deque index out of range")
        return self._first + index % len(self)

    def __getitem__(self, index: int) -> Any:
        return self._items[self._position(index)]

    def __setitem__(self, index: int, item: Any) -> None:
        self._items[self._position(index)] = item

    def __delitem__(self, index: int) -> None:
        for position in range(self._position(index), self._position(-1)):
            self._items[position] = self._items[position + 1]
        self.pop()

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Any:
        return map(self._items.__getitem__, range(self._first, self._first + len(self)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, deque) and list(self) == list(other)

    def __repr__(self) -> str:
        limit = "" if self.maxlen is None else f", maxlen={self.maxlen}"
        return f"{type(self).__name__}({list(self)}{limit})"
