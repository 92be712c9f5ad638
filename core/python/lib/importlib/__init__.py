"""Importing by name."""

import sys
from types import ModuleType


def import_module(name: str, package: str | None = None) -> ModuleType:
    if level := len(name) - len(name.lstrip(".")):
        if not package:
            raise TypeError(f"the 'package' argument is required for the relative import {name!r}")
        name = f"{package.rsplit('.', level - 1)[0]}.{name[level:]}".rstrip(".")
    __import__(name)
    return sys.modules[name]
