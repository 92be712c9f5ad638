"""The interfaces of `collections.abc` that supply many methods from a few."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Collection, Iterator, Sequence
from typing import Any

_ABSENT = object()


class MutableSequence(Sequence):
    @abstractmethod
    def insert(self, index: int, value: Any) -> None: ...

    def append(self, value: Any) -> None:
        self.insert(len(self), value)

    def extend(self, values: Any) -> None:
        for value in list(values) if values is self else values:
            self.append(value)

    def pop(self, index: int = -1) -> Any:
        value = self[index]
        del self[index]
        return value

    def remove(self, value: Any) -> None:
        del self[self.index(value)]

    def clear(self) -> None:
        while len(self):
            self.pop()

    def reverse(self) -> None:
        for index, value in enumerate(list(reversed(self))):
            self[index] = value

    def __iadd__(self, values: Any) -> MutableSequence:
        self.extend(values)
        return self


class Set(Collection):
    def __le__(self, other: Any) -> bool:
        return all(item in other for item in self)

    def __lt__(self, other: Any) -> bool:
        return len(self) < len(other) and self <= other

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Set) and len(self) == len(other) and self <= other

    def __and__(self, other: Any) -> Set:
        return type(self)(item for item in other if item in self)

    def __or__(self, other: Any) -> Set:
        return type(self)([*self, *other])

    def __sub__(self, other: Any) -> Set:
        return type(self)(item for item in self if item not in other)

    def isdisjoint(self, other: Any) -> bool:
        return not any(item in self for item in other)


class MutableSet(Set):
    @abstractmethod
    def discard(self, item: Any) -> None: ...

    def remove(self, item: Any) -> None:
        if item not in self:
            raise KeyError(item)
        self.discard(item)


class KeysView(Set):
    pass


class ItemsView(Set):
    pass


class ValuesView(Collection):
    pass


class Mapping(Collection):
    """Its keys, values and items are snapshots rather than live views."""

    @abstractmethod
    def __getitem__(self, key: Any) -> Any: ...

    @abstractmethod
    def __iter__(self) -> Iterator: ...

    @abstractmethod
    def __len__(self) -> int: ...

    def get(self, key: Any, default: Any = None) -> Any:
        try:
            return self[key]
        except KeyError:
            return default

    def __contains__(self, key: Any) -> bool:
        return Mapping.get(self, key, _ABSENT) is not _ABSENT

    def keys(self) -> KeysView:
        return dict.fromkeys(self).keys()

    def items(self) -> ItemsView:
        return {key: self[key] for key in self}.items()

    def values(self) -> ValuesView:
        return dict(self.items()).values()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Mapping) and dict(self.items()) == dict(other.items())


class MutableMapping(Mapping):
    @abstractmethod
    def __setitem__(self, key: Any, value: Any) -> None: ...

    @abstractmethod
    def __delitem__(self, key: Any) -> None: ...

    def pop(self, key: Any, default: Any = _ABSENT) -> Any:
        if default is not _ABSENT and key not in self:
            return default
        value = self[key]
        del self[key]
        return value

    def popitem(self) -> tuple:
        for key in self:
            return key, self.pop(key)
        raise KeyError("the mapping is empty")

    def clear(self) -> None:
        for key in list(self):
            del self[key]

    def update(self, other: Any = (), /, **items: Any) -> None:
        for key, value in dict(other, **items).items():
            self[key] = value

    def setdefault(self, key: Any, default: Any = None) -> Any:
        if key not in self:
            self[key] = default
        return self[key]


MutableSequence.register(list)
MutableSequence.register(bytearray)
Set.register(frozenset)
MutableSet.register(set)
KeysView.register(type({}.keys()))
ItemsView.register(type({}.items()))
ValuesView.register(type({}.values()))
MutableMapping.register(dict)
