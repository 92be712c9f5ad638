"""What packages call to find their plug-ins. Folders cannot be listed here, so they find none."""

from importlib import import_module

import _interpreter


def extend_path(path: list[str], name: str) -> list[str]:
    return list(path)


def iter_modules(path: list[str] | None = None, prefix: str = "") -> list[tuple[object, str, bool]]:
    _interpreter.notice("Kernelpad cannot list folders, so pkgutil finds no modules")
    return []


walk_packages = iter_modules


def resolve_name(name: str) -> object:
    path = name.replace(":", ".").split(".")
    found = import_module(path[0])
    for count, step in enumerate(path[1:], 2):
        found = (
            getattr(found, step) if hasattr(found, step) else import_module(".".join(path[:count]))
        )
    return found
