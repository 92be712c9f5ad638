"""References that look weak. They keep their objects alive, so none ever goes dead."""

from typing import Any


class ref:
    __class_getitem__ = classmethod(type(list[int]))

    def __init__(self, object: Any, callback: Any = None) -> None:
        self._object = object

    def __call__(self) -> Any:
        return self._object

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ref) and self._object is other._object

    def __hash__(self) -> int:
        return id(self._object)


def proxy(object: Any, callback: Any = None) -> Any:
    return object


ReferenceType = ref
WeakKeyDictionary = WeakValueDictionary = dict
WeakSet = set
