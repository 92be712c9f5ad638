"""Describes the libraries' members to the editor, from the live objects. See libraries.h."""

from __future__ import annotations

import sys

import _interpreter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    # A name, its kind, its parameters if they are known, and its documentation.
    Symbol = tuple[str, str, list[str] | None, str]

_TILE = "triton.language.tensor"
_MODULE = type(sys)
_MISSING = object()
_VAR_ARGS, _KEYWORD_ONLY, _VAR_KEYWORDS = 2, 3, 4
# In a larger module, only the documented members are loaded for their signatures.
_MOST_LOADED = 200
# A stand-in, such as for what matplotlib does not draw, has every attribute without end.
_MOST_WRAPPERS = 8


def find(path: str) -> Any:
    owner, _, name = path.rpartition(".")
    if not owner:
        return __import__(name)
    if owner == _TILE and name in _tile_methods():
        return find("triton.language." + ("cast" if name == "to" else name))
    return getattr(find(owner), name)


def _find_if_any(path: str) -> Any:
    try:
        return find(path)
    except Exception:
        return _MISSING


def _tile_methods() -> list[str]:
    return find(_TILE)._method_names().split()


def _kind_of(value: Any) -> str:
    if isinstance(value, _MODULE):
        return "module"
    if isinstance(value, type):
        return "class"
    if isinstance(value, property) or getattr(value, "_is_property", False) is True:
        return "property"
    return "function" if callable(value) else "constant"


def _innermost(function: Any, wrappers: int = 0) -> Any:
    for link in ("__wrapped__", "fn", "__func__") if wrappers < _MOST_WRAPPERS else ():
        if callable(inner := getattr(function, link, None)):
            return _innermost(inner, wrappers + 1)
    return function


def _parameters_of(value: Any, is_method: bool) -> list[str] | None:
    if isinstance(value, type):
        is_native = hasattr(value.__new__, "__wrapped__") and "__new__" in vars(value)
        return _parameters_of(value.__new__ if is_native else value.__init__, not is_native)
    rows = _interpreter.parameters_of(_innermost(value))
    if rows is None:
        return None
    texts: list[str] = []
    for name, kind, has_default, default in rows[is_method:]:
        if kind == _KEYWORD_ONLY and not any(text.startswith("*") for text in texts):
            texts.append("*")
        stars = {_VAR_ARGS: "*", _VAR_KEYWORDS: "**"}.get(kind, "")
        shown = repr(default).replace("triton.language.", "tl.")
        texts.append(f"{name}={shown}" if has_default and not stars else stars + name)
    return texts


def _docstring_of(value: Any) -> str:
    text = getattr(_innermost(value), "__doc__", None) if callable(value) else None
    return " ".join(text.partition("\n\n")[0].split()) if isinstance(text, str) else ""


def describe(path: str) -> Symbol | None:
    from _manual import look_up

    value = _find_if_any(path)
    if value is _MISSING:
        return None
    owner, _, name = path.rpartition(".")
    kind = _kind_of(value)
    is_method = bool(owner) and isinstance(find(owner), type)
    parameters = _parameters_of(value, is_method) if kind in ("function", "class") else None
    return name, kind, parameters, look_up(path) or _docstring_of(value)


def _is_own(value: Any, path: str, name: str) -> bool:
    """Whether a module offers the value, rather than imports it for its own use."""
    if isinstance(value, _MODULE):
        return value.__name__ == f"{path}.{name}" or path == "os"
    home = getattr(value, "__module__", None)
    return name not in ("TYPE_CHECKING", "annotations") and not (
        isinstance(home, str) and home.startswith(("typing", "collections.", "_")) and home != path
    )


def member_names(path: str) -> list[str]:
    prefix = path and path + "."
    libraries = [name for name in _interpreter.library_names() if name.startswith(prefix)]
    names = {name.removeprefix(prefix).partition(".")[0] for name in libraries}
    owner = _find_if_any(path) if path else _MISSING
    if isinstance(owner, _MODULE):
        names |= {name for name, value in vars(owner).items() if _is_own(value, path, name)}
        lazy = getattr(vars(owner).get("__getattr__"), "homes", {})
        names |= {*" ".join(lazy.values()).split()}
    elif owner is not _MISSING:
        names |= {*dir(owner), *(_tile_methods() if path == _TILE else ())}
    return sorted(name for name in names if not name.startswith("_"))


def members(path: str) -> list[Symbol]:
    from _manual import look_up

    names, libraries = member_names(path), set(_interpreter.library_names())
    documented: list[Symbol] = []
    others: list[Symbol] = []
    for name in names:
        member = f"{path}.{name}"
        if not path or member in libraries:
            text = look_up(member.lstrip("."))
            (documented if text else others).append((name, "module", None, text))
        elif look_up(member):
            documented.append(describe(member))
        else:
            others.append(describe(member) if len(names) <= _MOST_LOADED else _outline(path, name))
    return [symbol for symbol in documented + others if symbol]


def _outline(path: str, name: str) -> Symbol:
    return name, _kind_of(vars(find(path)).get(name, len)), None, ""
