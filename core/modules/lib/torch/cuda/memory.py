"""How much memory the tensors on the GPU take. Nothing is cached, so none is merely reserved."""

from __future__ import annotations

from torch import _C
from torch.cuda import Device, _check_device, get_device_properties


class OutOfMemoryError(RuntimeError):
    pass


def memory_allocated(device: Device = None) -> int:
    _check_device(device)
    return _C.device_bytes()


def max_memory_allocated(device: Device = None) -> int:
    _check_device(device)
    return _C.peak_device_bytes()


def reset_peak_memory_stats(device: Device = None) -> None:
    _check_device(device)
    _C.reset_peak_device_bytes()


memory_reserved = memory_allocated
max_memory_reserved = max_memory_allocated
reset_max_memory_allocated = reset_peak_memory_stats


def memory_stats(device: Device = None) -> dict[str, int]:
    sizes = {"current": memory_allocated(device), "peak": max_memory_allocated(device)}
    kinds = "active", "allocated", "reserved"
    return {f"{kind}_bytes.all.{when}": size for kind in kinds for when, size in sizes.items()}


def mem_get_info(device: Device = None) -> tuple[int, int]:
    total = get_device_properties(device).total_memory
    return total - memory_allocated(device), total
