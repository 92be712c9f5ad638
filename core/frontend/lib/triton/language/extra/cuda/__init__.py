"""For NVIDIA GPUs."""

from ..._tensor_maps import (  # noqa: F401
    experimental_device_tensormap_create1d,
    experimental_device_tensormap_create2d,
    experimental_tensormap_fenceproxy_acquire,
)
from ...core import _num_warps, builtin

_WARP_SIZE = 32


@builtin
def num_warps() -> int:
    return _num_warps()


@builtin
def num_threads() -> int:
    return _num_warps() * _WARP_SIZE


@builtin
def gdc_wait() -> None:
    """Waits for the launch before this one. Launches never overlap here, so it has ended."""


@builtin
def gdc_launch_dependents() -> None:
    """Allows the next launch to start early. It starts when this one ends."""
