"""Lists and dictionaries whose items are members of the module that holds them."""

from __future__ import annotations

from torch import Tensor
from torch.nn.modules.module import Module
from torch.nn.parameter import Parameter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any, Self


class _Container(Module):
    @property
    def _items(self) -> dict[str, Any]:
        return self._modules

    def _store(self, key: str, item: Any) -> None:
        self.add_module(key, item)

    def __len__(self) -> int:
        return len(self._items)


class _HoldsParameters(_Container):
    @property
    def _items(self) -> dict[str, Any]:
        return self._parameters

    def _store(self, key: str, item: Any) -> None:
        is_plain = isinstance(item, Tensor) and not isinstance(item, Parameter)
        self.register_parameter(key, Parameter(item) if is_plain else item)


class _List(_Container):
    def __init__(self, items: Iterable[Any] | None = None) -> None:
        super().__init__()
        self.extend(() if items is None else items)

    def _replace(self, items: Iterable[Any]) -> Self:
        self._items.clear()
        return self.extend(items)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._items.values())

    def __getitem__(self, index: int | slice) -> Any:
        chosen = list(self)[index]
        return type(self)().extend(chosen) if isinstance(index, slice) else chosen

    def __setitem__(self, index: int, item: Any) -> None:
        self._store(list(self._items)[index], item)

    def __delitem__(self, index: int | slice) -> None:
        items = list(self)
        del items[index]
        self._replace(items)

    def __add__(self, other: Iterable[Any]) -> Self:
        return type(self)().extend([*self, *other])

    def append(self, item: Any) -> Self:
        self._store(str(len(self)), item)
        return self

    def extend(self, items: Iterable[Any]) -> Self:
        for item in list(items):
            self.append(item)
        return self

    __iadd__ = extend

    def insert(self, index: int, item: Any) -> Self:
        items = list(self)
        items.insert(index, item)
        return self._replace(items)

    def pop(self, index: int) -> Any:
        item = self[index]
        del self[index]
        return item


class _Dict(_Container):
    def __init__(self, items: Any = None) -> None:
        super().__init__()
        self.update(() if items is None else items)

    def __iter__(self) -> Iterator[str]:
        return iter(self._items)

    def __getitem__(self, key: str) -> Any:
        return self._items[key]

    def __setitem__(self, key: str, item: Any) -> None:
        self._store(key, item)

    def __delitem__(self, key: str) -> None:
        del self._items[key]

    def keys(self) -> Iterable[str]:
        return self._items.keys()

    def values(self) -> Iterable[Any]:
        return self._items.values()

    def items(self) -> Iterable[tuple[str, Any]]:
        return self._items.items()

    def pop(self, key: str) -> Any:
        return self._items.pop(key)

    def update(self, items: Any) -> None:
        for key, item in dict(items).items():
            self._store(key, item)


class Sequential(_List):
    def __init__(self, *layers: Module | dict[str, Module]) -> None:
        is_named = len(layers) == 1 and isinstance(layers[0], dict)
        super().__init__(() if is_named else layers)
        for name, layer in layers[0].items() if is_named else ():
            self.add_module(name, layer)

    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return type(self)(dict(list(self._modules.items())[index]))
        return super().__getitem__(index)

    def forward(self, input: Any) -> Any:
        for layer in self:
            input = layer(input)
        return input


class ModuleList(_List):
    def _child_lines(self) -> list[str]:
        from itertools import groupby

        lines, first = [], 0
        for text, run in groupby(map(repr, self)):
            count = len(list(run))
            label = f"({first}-{first + count - 1}): {count} x" if count > 1 else f"({first}):"
            lines.append(f"{label} {text}")
            first += count
        return lines


class ModuleDict(_Dict):
    pass


class ParameterList(_HoldsParameters, _List):
    pass


class ParameterDict(_HoldsParameters, _Dict):
    pass
