"""A jit function's source and parameters, for libraries that read or rewrite them."""

from __future__ import annotations

import inspect
import textwrap
from contextlib import suppress

from triton._native import JITFunction

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class KernelParam:
    def __init__(self, kernel: JITFunction, num: int, parameter: inspect.Parameter) -> None:
        def is_in(option: str) -> bool:
            listed = getattr(kernel, option, ())
            return num in listed or parameter.name in listed

        self.num, self.name, self.default = num, parameter.name, parameter.default
        self.has_default = parameter.default is not parameter.empty
        self.is_constexpr = num in kernel.constexprs
        self.do_not_specialize = is_in("do_not_specialize")
        self.do_not_specialize_on_alignment = is_in("do_not_specialize_on_alignment")


def signature(kernel: JITFunction) -> inspect.Signature:
    return inspect.signature(kernel.fn)


def params(kernel: JITFunction) -> list[KernelParam]:
    parameters = signature(kernel).parameters.values()
    return [KernelParam(kernel, num, parameter) for num, parameter in enumerate(parameters)]


def source(kernel: JITFunction) -> str:
    lines = inspect.getsourcelines(kernel.fn)[0]
    margin = lines[0].removesuffix(lines[0].lstrip())
    return textwrap.dedent(f"{margin}{kernel._definition}\n")


def cache_key(kernel: JITFunction) -> str:
    return f"{hash(source(kernel)) % 2**64:016x}"


def replace_source(kernel: JITFunction, text: str) -> None:
    old = kernel.fn
    closure = {}
    for name, cell in zip(old.__code__.co_freevars, old.__closure__ or ()):
        # The enclosing function may not have set the variable.
        with suppress(ValueError):
            closure[name] = cell.cell_contents
    defined: dict[str, Any] = {}
    exec(text, old.__globals__ | closure if closure else old.__globals__, defined)
    if len(defined) != 1:
        raise ValueError(f"the new source of `{old.__name__}` must be one `def`")
    kernel._replace_body(*defined.values())


def with_types(kernel: JITFunction, types: dict[str, str]) -> JITFunction:
    """A copy whose numbers have the given types, such as "i64", whatever their values."""
    numbers = {
        name: kind
        for name, kind in types.items()
        if kind != "constexpr"
        and not kind.startswith("*")
        and kernel.arg_names.index(name) not in kernel.constexprs
    }
    declared = kernel.fn.__annotations__
    kernel.fn.__annotations__ = declared | numbers
    try:
        return JITFunction(kernel.fn, do_not_specialize=list(numbers))
    finally:
        kernel.fn.__annotations__ = declared


def by_name(kernel: JITFunction, entries: dict[Any, Any] | None) -> dict[str, Any]:
    """Over Triton's versions, a key has been a name, a position or a tuple that holds one."""

    def name(key: Any) -> str:
        key = key[0] if isinstance(key, tuple) else key
        if key not in (*kernel.arg_names, *range(len(kernel.arg_names))):
            known = ", ".join(kernel.arg_names)
            raise ValueError(f"{kernel.__name__} has no parameter {key!r}: it takes {known}")
        return key if isinstance(key, str) else kernel.arg_names[key]

    return {name(key): value for key, value in (entries or {}).items()}
