"""The handle that a launch or a warm-up gives back."""

from __future__ import annotations

from _interpreter import lazy_exports
from triton._native import CompiledKernel
from triton.runtime.driver import driver

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class _Assembly(dict):
    def __missing__(self, stage: str) -> str:
        if stage in ("ttgir", "llir", "ptx", "cubin", "sass"):
            raise NotImplementedError(
                f"asm[{stage!r}] is unsupported in Kernelpad, which gives asm['ttir'], "
                "and asm['ptx'] in a run on an agent"
            )
        raise KeyError(stage)


def _assembly(kernel: CompiledKernel) -> _Assembly:
    stages = _Assembly(ttir=kernel._ttir)
    if ptx := kernel._ptx:
        stages["ptx"] = ptx
    return stages


def _metadata(kernel: CompiledKernel) -> Any:
    from collections import namedtuple

    target = driver.active.get_current_target()
    fields = {
        "name": kernel.name,
        "target": target,
        "warp_size": target.warp_size,
        "shared": kernel._shared,
        **kernel._options,
    }
    return namedtuple("KernelMetadata", fields)(**fields)


def _launcher(kernel: CompiledKernel, grid: Any) -> Callable[..., CompiledKernel]:
    """The launcher takes a value for every parameter, or only for those that are not constexpr."""

    def launch(*args: Any, stream: int | None = None) -> CompiledKernel:
        names, constants = kernel._function.arg_names, kernel._constants
        if len(args) == len(names) - len(constants):
            given = iter(args)
            args = tuple(constants[name] if name in constants else next(given) for name in names)
        options = {key: value for key, value in kernel._options.items() if key not in names}
        return kernel._function.run(*args, grid=grid, warmup=False, **options)

    return launch


def _init_handles(kernel: CompiledKernel) -> None:
    """On a GPU this loads the binary, before which `n_regs` is unknown. Here asking loads it."""


CompiledKernel.asm = property(_assembly)
CompiledKernel.metadata = property(_metadata)
CompiledKernel.__getitem__ = _launcher
CompiledKernel._init_handles = _init_handles

__getattr__ = lazy_exports(
    globals(),
    {"triton.compiler._ahead_of_time": "ASTSource AttrsDescriptor compile"},
)
