"""Names for the built-in types that have none."""

from __future__ import annotations

from typing import Any

import _interpreter

FunctionType = LambdaType = type(lambda: None)
BuiltinFunctionType = BuiltinMethodType = type(len)
GeneratorType = type(item for item in ())
ModuleType = type(_interpreter)
NoneType = type(None)
EllipsisType = type(...)
NotImplementedType = type(NotImplemented)
GenericAlias = type(list[int])
UnionType = type(int | str)


class SimpleNamespace:
    def __init__(self, source: Any = (), /, **attributes: Any) -> None:
        vars(self).update(source, **attributes)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SimpleNamespace) and vars(self) == vars(other)

    def __repr__(self) -> str:
        name = "namespace" if type(self) is SimpleNamespace else type(self).__name__
        return f"{name}({', '.join(f'{key}={value!r}' for key, value in vars(self).items())})"


MethodType = type(SimpleNamespace().__repr__)

__getattr__ = _interpreter.lazy_exports(globals(), {"collections._wrappers": "MappingProxyType"})
