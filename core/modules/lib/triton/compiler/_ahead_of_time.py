"""`triton.compile`: compiling a kernel from the types of its arguments."""

from __future__ import annotations

from typing import Any

import _interpreter
import triton.language as tl
from triton.compiler.compiler import CompiledKernel
from triton.runtime import JITFunction, MockTensor, driver
from triton.runtime._introspection import by_name, with_types


class AttrsDescriptor:
    """Older versions' hints about alignment. A launch finds that out from its arguments."""

    def __init__(self, *hints: Any, **named_hints: Any) -> None:
        self.hints = hints, named_hints

    from_dict = classmethod(lambda cls, hints: cls(**hints))


class ASTSource:
    def __init__(
        self,
        fn: JITFunction,
        signature: dict[Any, str] | str,
        constexprs: dict[Any, Any] | None = None,
        attrs: Any = None,
        *,
        constants: dict[Any, Any] | None = None,
    ) -> None:
        if isinstance(signature, str):
            signature = dict(enumerate(kind.strip() for kind in signature.split(",") if kind))
        self.fn, self.name, self.attrs = fn, fn.__name__, attrs
        self.signature = by_name(fn, signature)
        self.constants = by_name(fn, constexprs or constants)


def _example(kind: str) -> Any:
    dtype = tl.str_to_ty(kind)
    return MockTensor(dtype.element_ty) if dtype.is_ptr() else 0.0 if dtype.is_floating() else 0


def compile(
    src: ASTSource, target: Any = None, options: dict[str, Any] | None = None
) -> CompiledKernel:
    if not isinstance(src, ASTSource):
        _interpreter.reject("compiling a file", "pass a `triton.compiler.ASTSource`")
    if target not in (None, own := driver.active.get_current_target()):
        _interpreter.notice(f"kernels are compiled for {own}, whatever their `target`")
    types = {name: kind for name, kind in src.signature.items() if name not in src.constants}
    arguments = {name: _example(kind) for name, kind in types.items() if kind != "constexpr"}
    kernel = with_types(src.fn, types)
    return kernel.warmup(**arguments, **src.constants, **(options or {}), grid=(1,))
