"""Triton's host side: `jit`, launches, autotuning and benchmarks."""

from _interpreter import lazy_exports
from triton import language
from triton.compiler import CompilationError
from triton.errors import TritonError
from triton.language.core import constexpr_function
from triton.runtime import (
    Config,
    JITFunction,
    KernelInterface,
    MockTensor,
    OutOfResources,
    TensorWrapper,
    autotune,
    heuristics,
    reinterpret,
)
from triton.runtime._allocation import set_allocator
from triton.runtime.jit import jit

__version__ = "3.6.0"

__all__ = [
    "CompilationError",
    "Config",
    "JITFunction",
    "KernelInterface",
    "MockTensor",
    "OutOfResources",
    "TensorWrapper",
    "TritonError",
    "autotune",
    "cdiv",
    "constexpr_function",
    "heuristics",
    "jit",
    "language",
    "next_power_of_2",
    "reinterpret",
    "runtime",
    "set_allocator",
    "testing",
    "tools",
]

__getattr__ = lazy_exports(
    globals(),
    {
        "triton.compiler": "compile",
        "triton.language._aggregates": "aggregate",
        "triton.language.core": "must_use_result",
        "triton.runtime.errors": "InterpreterError",
    },
)


@constexpr_function
def cdiv(x: int, y: int) -> int:
    return (x + y - 1) // y


@constexpr_function
def next_power_of_2(n: int) -> int:
    if not hasattr(n, "__index__"):
        raise TypeError(f"next_power_of_2() needs an int, not {type(n).__name__}")
    return 1 << (n.__index__() - 1).bit_length() if n > 0 else 0
