"""Answers about the GPU, from the device's profile."""

from __future__ import annotations

import _device
import _interpreter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import ModuleType
    from typing import Any

    import torch
    from triton.backends.compiler import GPUTarget


class CudaUtils:
    def get_device_properties(self, device: int) -> dict[str, int]:
        if device != 0:
            raise RuntimeError(f"there is no device {device!r}: the only GPU is device 0")
        profile = _device.profile()
        return {
            "max_shared_mem": profile["max_shared_memory_per_block"],
            "max_num_regs": profile["registers_per_multiprocessor"],
            "multiprocessor_count": profile["multiprocessor_count"],
            "warpSize": profile["warp_size"],
            "sm_clock_rate": profile["clock_khz"],
            "mem_clock_rate": profile["memory_clock_khz"],
            "mem_bus_width": profile["memory_bus_bits"],
        }


class CudaDriver:
    utils = CudaUtils()

    def get_current_device(self) -> int:
        return 0

    def get_current_stream(self, device: int | None = None) -> int:
        return 0

    def get_device_capability(self, device: int | None = None) -> tuple[int, int]:
        profile = _device.profile()
        return profile["major"], profile["minor"]

    def get_current_target(self) -> GPUTarget:
        from triton.backends.compiler import GPUTarget

        major, minor = self.get_device_capability()
        return GPUTarget("cuda", major * 10 + minor, _device.profile()["warp_size"])

    def get_active_torch_device(self) -> torch.device:
        import torch

        return torch.device("cuda", self.get_current_device())

    def get_device_interface(self) -> ModuleType:
        import torch

        return torch.cuda

    def get_benchmarker(self) -> Callable[..., Any]:
        from triton.testing import do_bench

        return do_bench


class DriverConfig:
    active = default = CudaDriver()

    # Scripts for Triton's CPU back end switch between two drivers. One serves both here.

    def get_active_gpus(self) -> list[str]:
        return ["nvidia"]

    def set_active_to_gpu(self, backend: str | None = None) -> None:
        _interpreter.notice("there is one driver, so switching between CPU and GPU has no effect")

    set_active_to_cpu = set_active_to_gpu


driver = DriverConfig()
