"""Asking whether a module exists, which here means importing it."""

from importlib import import_module
from types import SimpleNamespace


def find_spec(name: str, package: str | None = None) -> SimpleNamespace | None:
    try:
        module = import_module(name, package)
    except ModuleNotFoundError:
        return None
    return SimpleNamespace(name=module.__name__, origin=getattr(module, "__file__", None))
