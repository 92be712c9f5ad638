"""The one GPU, as the device's profile describes it. Work on it is done when a call returns."""

from __future__ import annotations

import _device
import _interpreter
import torch

__getattr__ = _interpreter.lazy_exports(
    globals(),
    {
        "torch.cuda._legacy": "BFloat16Tensor BoolTensor ByteTensor CharTensor DoubleTensor "
        "FloatTensor HalfTensor IntTensor LongTensor ShortTensor",
        "torch.cuda.streams": "Event Stream current_stream default_stream set_stream stream",
        "torch.cuda.memory": "OutOfMemoryError max_memory_allocated max_memory_reserved "
        "mem_get_info memory_allocated memory_reserved memory_stats reset_max_memory_allocated "
        "reset_peak_memory_stats",
        "torch.cuda.random": "default_generators get_rng_state initial_seed manual_seed "
        "get_rng_state_all manual_seed_all set_rng_state set_rng_state_all",
    },
)

Device = torch.device | str | int | None


def _check_device(device: Device) -> None:
    named = torch.device("cuda" if device is None else getattr(device, "idx", device))
    if named.type != "cuda":
        raise ValueError(f"Expected a cuda device, but got: {named}")
    if named.index:
        raise RuntimeError(f"invalid device ordinal {named.index}: the only GPU is device 0")


def is_available() -> bool:
    return True


is_initialized = is_available


def device_count() -> int:
    return 1


def current_device() -> int:
    return 0


def set_device(device: Device) -> None:
    # A negative index is PyTorch's way to say "stay".
    if not isinstance(device, int) or device >= 0:
        _check_device(device)


def synchronize(device: Device = None) -> None:
    _check_device(device)


def init() -> None:
    """The device is always ready."""


def empty_cache() -> None:
    """Memory is given back as soon as a tensor is dropped."""


def is_current_stream_capturing() -> bool:
    return False


def get_arch_list() -> list[str]:
    return ["sm_{}{}".format(*get_device_capability())]


class CUDAGraph:
    """It can be named in annotations, but not made."""

    def __init__(self) -> None:
        _interpreter.reject(
            "recording a CUDA graph",
            "call the function itself; `triton.testing.do_bench_cudagraph` can time it",
        )


class device:
    def __init__(self, device: Device) -> None:
        set_device(device)
        self.idx = 0

    def __enter__(self) -> None:
        pass

    def __exit__(self, *exception: object) -> None:
        pass


_DeviceGuard = device


def device_of(obj: torch.Tensor) -> device:
    return device(obj.get_device())


class _CudaDeviceProperties:
    def __init__(self) -> None:
        profile = _device.profile()
        self.name = self.gcnArchName = profile["name"]
        self.major, self.minor = profile["major"], profile["minor"]
        self.total_memory = profile["total_memory"]
        self.multi_processor_count = profile["multiprocessor_count"]
        self.max_threads_per_block = profile["max_threads_per_block"]
        self.max_threads_per_multi_processor = profile["max_threads_per_multiprocessor"]
        self.regs_per_multiprocessor = profile["registers_per_multiprocessor"]
        self.warp_size = profile["warp_size"]
        self.shared_memory_per_block = 48 * 1024
        self.shared_memory_per_block_optin = profile["max_shared_memory_per_block"]
        self.shared_memory_per_multiprocessor = profile["shared_memory_per_multiprocessor"]
        self.L2_cache_size = profile["l2_cache_size"]
        self.clock_rate, self.memory_clock_rate = profile["clock_khz"], profile["memory_clock_khz"]
        self.memory_bus_width = profile["memory_bus_bits"]
        self.is_integrated = self.is_multi_gpu_board = 0

    def __repr__(self) -> str:
        return (
            f"_CudaDeviceProperties(name={self.name!r}, major={self.major}, minor={self.minor}, "
            f"total_memory={self.total_memory >> 20}MB, "
            f"multi_processor_count={self.multi_processor_count}, "
            f"L2_cache_size={self.L2_cache_size >> 20}MB)"
        )


def get_device_properties(device: Device = None) -> _CudaDeviceProperties:
    _check_device(device)
    return _CudaDeviceProperties()


def get_device_name(device: Device = None) -> str:
    return get_device_properties(device).name


def get_device_capability(device: Device = None) -> tuple[int, int]:
    properties = get_device_properties(device)
    return properties.major, properties.minor


def is_bf16_supported(including_emulation: bool = True) -> bool:
    return including_emulation or get_device_capability() >= (8, 0)
