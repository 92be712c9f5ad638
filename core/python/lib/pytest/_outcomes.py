"""Ending a test early. The exceptions are not `Exception`s, so tests do not catch them."""

from __future__ import annotations

from typing import Any


class Failed(BaseException):
    pass


class Skipped(BaseException):
    pass


class XFailed(BaseException):
    pass


def fail(reason: str = "", pytrace: bool = True) -> None:
    raise Failed(reason)


def skip(reason: str = "", *, allow_module_level: bool = False) -> None:
    raise Skipped(reason)


def xfail(reason: str = "") -> None:
    raise XFailed(reason)


fail.Exception, skip.Exception, xfail.Exception = Failed, Skipped, XFailed


def importorskip(modname: str, minversion: str | None = None, reason: str | None = None) -> Any:
    from importlib import import_module

    from packaging.version import Version

    try:
        module = import_module(modname)
    except ImportError:
        raise Skipped(reason or f"could not import {modname!r}") from None
    if minversion and Version(module.__version__) < Version(minversion):
        skip(f"{modname} {module.__version__} is older than {minversion}")
    return module
