"""What lies around a test file: its package, its project's root and the conftest.py files."""

from __future__ import annotations

import sys
from os.path import basename, dirname, join
from typing import Any

import _interpreter

_ROOT_MARKERS = ("pyproject.toml", "setup.py", "setup.cfg", "pytest.ini", "tox.ini")
_HARMLESS_HOOKS = ("pytest_addoption", "pytest_configure")


class Config:
    """Also the parser that `pytest_addoption` is given. Options keep their defaults."""

    def __init__(self) -> None:
        self._options: dict[str, Any] = {}

    def addoption(self, *flags: str, **settings: Any) -> None:
        implied = {"store_true": False, "store_false": True}.get(settings.get("action"))
        for name in (*flags, settings.get("dest") or flags[-1].lstrip("-").replace("-", "_")):
            self._options[name] = settings.get("default", implied)

    def getoption(self, name: str, *default: Any, **named_default: Any) -> Any:
        for value in (*default, *named_default.values()):
            return self._options.get(name, value)
        if name not in self._options:
            raise ValueError(f"no option named {name!r}")
        return self._options[name]

    def addinivalue_line(self, name: str, line: str) -> None:
        """It declares a mark, and any mark is accepted."""


config = Config()


def _holds(folder: str, name: str) -> bool:
    return _interpreter.read_file(join(folder, name)) is not None


def _ancestors(path: str) -> list[str]:
    """Innermost first, as far as the path names them."""
    folders = [dirname(path)]
    while dirname(folders[-1]) != folders[-1]:
        folders.append(dirname(folders[-1]))
    return folders


def _make_importable(folder: str) -> None:
    if folder not in sys.path:
        sys.path.append(folder)


def run_module(path: str, text: str) -> Any:
    """Runs the file as a part of the package that it lies in, if any."""
    name = basename(path).removesuffix(".py")
    for folder in _ancestors(path):
        if not basename(folder).isidentifier() or not _holds(folder, "__init__.py"):
            _make_importable(folder)
            break
        name = f"{basename(folder)}.{name}"
    return _interpreter.run_module(name, path, text)


def _run_conftest(path: str, text: str) -> Any:
    module = run_module(path, text)
    for name, hook in list(vars(module).items()):
        if name in _HARMLESS_HOOKS:
            hook(config)
        elif name.startswith("pytest_") and callable(hook):
            _interpreter.notice(f"the hook {name} in {path} is unsupported, and is not called")
    return module


def load_conftests(path: str) -> list[Any]:
    """Outermost first. The tests may well not need one that fails, so that is only a warning."""
    folders = _ancestors(path)
    roots = [folder for folder in folders if any(_holds(folder, name) for name in _ROOT_MARKERS)]
    root = (roots or folders)[0]
    _make_importable(root)
    modules = []
    for folder in reversed(folders[: folders.index(root) + 1]):
        conftest = join(folder, "conftest.py")
        if (text := _interpreter.read_file(conftest)) is not None:
            try:
                modules.append(_run_conftest(conftest, text))
            except Exception as problem:
                _interpreter.warn("UserWarning", f"{conftest} is left out: {problem}")
    return modules
