"""POSIX paths."""

from __future__ import annotations

from os import fspath, getcwd, sep
from typing import Any

import _interpreter


def isabs(path: Any) -> bool:
    return fspath(path).startswith(sep)


def join(path: Any, *parts: Any) -> str:
    path = fspath(path)
    for part in map(fspath, parts):
        if isabs(part) or not path:
            path = part
        else:
            path += part if path.endswith(sep) else sep + part
    return path


def split(path: Any) -> tuple[str, str]:
    head, slash, tail = fspath(path).rpartition(sep)
    return head.rstrip(sep) or head + slash, tail


def dirname(path: Any) -> str:
    return split(path)[0]


def basename(path: Any) -> str:
    return split(path)[1]


def splitext(path: Any) -> tuple[str, str]:
    path = fspath(path)
    if "." not in basename(path).lstrip("."):
        return path, ""
    return path[: path.rindex(".")], path[path.rindex(".") :]


def normpath(path: Any) -> str:
    root = sep if isabs(path) else ""
    kept: list[str] = []
    for part in fspath(path).split(sep):
        if part == ".." and kept and kept[-1] != "..":
            kept.pop()
        elif part not in ("", ".") and not (part == ".." and root):
            kept.append(part)
    return root + sep.join(kept) or "."


def abspath(path: Any) -> str:
    return normpath(join(getcwd(), path))


realpath = abspath
expanduser = fspath


def relpath(path: Any, start: Any = ".") -> str:
    target, origin = ([part for part in abspath(p).split(sep) if part] for p in (path, start))
    while target and origin and target[0] == origin[0]:
        del target[0], origin[0]
    return sep.join([".."] * len(origin) + target) or "."


def isfile(path: Any) -> bool:
    try:
        return _interpreter.read_file(fspath(path)) is not None
    except OSError:  # It is too large to read.
        return True


exists = isfile


def isdir(path: Any) -> bool:
    """A script can see no folders."""
    return False
