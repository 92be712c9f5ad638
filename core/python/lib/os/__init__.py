"""The run's own copy of the environment. Nothing is written or started."""

from __future__ import annotations

from typing import Any

name = "posix"
sep = "/"
pathsep = ":"
linesep = "\n"
curdir = "."
pardir = ".."
devnull = "/dev/null"
error = OSError


class _Environment(dict):
    def __setitem__(self, key: str, value: str) -> None:
        for text in (key, value):
            if not isinstance(text, str):
                raise TypeError(f"str expected, not {type(text).__name__}")
        super().__setitem__(key, value)


environ = _Environment()
_working_folder = sep


def _inherit(variables: dict[str, str], working_folder: str) -> None:
    global _working_folder
    environ.update(variables)
    _working_folder = working_folder


class PathLike:
    __class_getitem__ = classmethod(type(list[int]))


def getenv(key: str, default: Any = None) -> Any:
    return environ.get(key, default)


def fspath(path: Any) -> str:
    if isinstance(path, str):
        return path
    if not hasattr(path, "__fspath__"):
        raise TypeError(f"expected str or os.PathLike object, not {type(path).__name__}")
    return path.__fspath__()


def getcwd() -> str:
    if not _working_folder:
        raise FileNotFoundError(2, "the working folder no longer exists")
    return _working_folder


def getpid() -> int:
    return 1


def cpu_count() -> int:
    return 1


def makedirs(name: Any, mode: int = 0o777, exist_ok: bool = False) -> None:
    """Scripts make a folder for plots that are never saved, which need not stop them."""
    import _interpreter

    _interpreter.notice(f"the folder '{name}' was not made: scripts cannot write files")


mkdir = makedirs
