"""Asking whether a module exists, which here means importing it; and loading one by its path."""

from importlib import import_module
from types import ModuleType, SimpleNamespace

import _interpreter


class _SourceLoader:
    def exec_module(self, module: ModuleType) -> None:
        if (text := _interpreter.read_file(module.__file__)) is None:
            raise FileNotFoundError(2, "No such file or directory", module.__file__)
        exec(text, vars(module))


def find_spec(name: str, package: str | None = None) -> SimpleNamespace | None:
    try:
        module = import_module(name, package)
    except ModuleNotFoundError:
        return None
    return SimpleNamespace(name=module.__name__, origin=getattr(module, "__file__", None))


def spec_from_file_location(name: str, location: object) -> SimpleNamespace:
    return SimpleNamespace(name=name, origin=str(location), loader=_SourceLoader())


def module_from_spec(spec: SimpleNamespace) -> ModuleType:
    module = ModuleType(spec.name)
    module.__file__ = spec.origin
    return module
