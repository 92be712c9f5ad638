"""What packages call to find their plug-ins. Folders cannot be listed here, so they find none."""

import _interpreter


def extend_path(path: list[str], name: str) -> list[str]:
    return list(path)


def iter_modules(path: list[str] | None = None, prefix: str = "") -> list[tuple[object, str, bool]]:
    _interpreter.notice("Kernelpad cannot list folders, so pkgutil finds no modules")
    return []


walk_packages = iter_modules
