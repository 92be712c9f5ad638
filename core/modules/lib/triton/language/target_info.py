"""Questions about the GPU that a kernel is compiled for."""

from triton.language.core import constexpr_function
from triton.runtime import driver


@constexpr_function
def current_target() -> object:
    return driver.active.get_current_target()


@constexpr_function
def is_cuda() -> bool:
    return current_target().backend == "cuda"


@constexpr_function
def cuda_capability_geq(major: int, minor: int = 0) -> bool:
    return is_cuda() and divmod(current_target().arch, 10) >= (major, minor)


@constexpr_function
def is_hip() -> bool:
    return current_target().backend == "hip"


@constexpr_function
def is_hip_cdna3() -> bool:
    return current_target().arch == "gfx942"


@constexpr_function
def is_hip_cdna4() -> bool:
    return current_target().arch == "gfx950"
