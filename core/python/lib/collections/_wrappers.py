from __future__ import annotations

from collections.abc import Iterator, Mapping, MutableMapping
from typing import Any


class UserDict(MutableMapping):
    def __init__(self, source: Any = (), /, **items: Any) -> None:
        self.data: dict = {}
        self.update(source, **items)

    def __getitem__(self, key: Any) -> Any:
        if key not in self.data and hasattr(self, "__missing__"):
            return self.__missing__(key)
        return self.data[key]

    def __setitem__(self, key: Any, value: Any) -> None:
        self.data[key] = value

    def __delitem__(self, key: Any) -> None:
        del self.data[key]

    def __contains__(self, key: Any) -> bool:
        return key in self.data

    def __iter__(self) -> Iterator:
        return iter(self.data)

    def __len__(self) -> int:
        return len(self.data)

    def __repr__(self) -> str:
        return repr(self.data)

    def copy(self) -> UserDict:
        return type(self)(self.data)

    __copy__ = copy


class ChainMap(MutableMapping):
    def __init__(self, *maps: Any) -> None:
        self.maps = list(maps) or [{}]

    def __getitem__(self, key: Any) -> Any:
        for mapping in self.maps:
            if key in mapping:
                return mapping[key]
        raise KeyError(key)

    def __setitem__(self, key: Any, value: Any) -> None:
        self.maps[0][key] = value

    def __delitem__(self, key: Any) -> None:
        del self.maps[0][key]

    def __iter__(self) -> Iterator:
        return iter({key: None for mapping in reversed(self.maps) for key in mapping})

    def __len__(self) -> int:
        return len(set().union(*self.maps))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(repr, self.maps))})"

    def copy(self) -> ChainMap:
        return type(self)(self.maps[0].copy(), *self.maps[1:])

    __copy__ = copy

    def new_child(self, m: Any = None) -> ChainMap:
        return type(self)({} if m is None else m, *self.maps)

    @property
    def parents(self) -> ChainMap:
        return type(self)(*self.maps[1:])


class MappingProxyType(Mapping):
    def __init__(self, mapping: Mapping) -> None:
        self._mapping = mapping

    def __getitem__(self, key: Any) -> Any:
        return self._mapping[key]

    def __iter__(self) -> Iterator:
        return iter(self._mapping)

    def __len__(self) -> int:
        return len(self._mapping)

    def __repr__(self) -> str:
        return f"mappingproxy({self._mapping!r})"

    def copy(self) -> dict:
        return dict(self._mapping)
