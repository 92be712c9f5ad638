"""The private calls in Inductor's host code."""

from __future__ import annotations

from contextlib import nullcontext
from types import SimpleNamespace
from typing import Any

import torch
from torch import Tensor
from torch._inductor.runtime.hints import instance_descriptor  # noqa: F401

Sizes = tuple[int, ...]


def _cuda_getCurrentRawStream(device: int) -> int:
    return torch.cuda.current_stream(device).cuda_stream


def reinterpret_tensor(tensor: Tensor, size: Sizes, stride: Sizes, offset: int = 0) -> Tensor:
    return tensor.as_strided(size, stride, tensor.storage_offset() + offset)


def _empty_strided_cuda(size: Sizes, stride: Sizes, dtype: torch.dtype) -> Tensor:
    return torch.empty_strided(size, stride, dtype=dtype, device="cuda")


def _empty_strided_cpu(size: Sizes, stride: Sizes, dtype: torch.dtype) -> Tensor:
    return torch.empty_strided(size, stride, dtype=dtype, device="cpu")


def _assert_size_stride(tensor: Tensor, size: Sizes, stride: Sizes, op_name: str = "") -> None:
    steps = zip(size, stride, tensor.stride())
    if tensor.shape != tuple(size) or any(n > 1 and wanted != got for n, wanted, got in steps):
        raise AssertionError(
            f"expected size {tuple(size)} and stride {tuple(stride)}, "
            f"but got {tuple(tensor.shape)} and {tensor.stride()}"
        )


def _assert_size_stride_grouped(tensors: list, sizes: list, strides: list, *names: Any) -> None:
    for each in zip(tensors, sizes, strides):
        _assert_size_stride(*each)


def _assert_alignment(tensor: Tensor, alignment: int, op_name: str = "") -> None:
    assert tensor.data_ptr() % alignment == 0, f"expected a tensor aligned to {alignment} bytes"


def _copy_if_misaligned(tensor: Tensor) -> Tensor:
    return tensor.clone() if tensor.data_ptr() % 16 else tensor


def _empty_strided_elsewhere(size: Sizes, stride: Sizes, dtype: torch.dtype) -> Tensor:
    raise RuntimeError("the only devices are cpu and cuda:0")


def alloc_from_pool(
    pool: Tensor, offset_bytes: int, dtype: torch.dtype, size: Sizes, stride: Sizes
) -> Tensor:
    return reinterpret_tensor(pool.view(dtype), size, stride, offset_bytes // dtype.itemsize)


def _align(nbytes: int) -> int:
    return -(-nbytes // 64) * 64


def _convolution(
    x: Tensor, weight: Tensor, *, transposed: bool, output_padding: Sizes, **options: Any
) -> Tensor:
    if transposed:
        return getattr(torch, f"conv_transpose{x.ndim - 2}d")(
            x, weight, output_padding=output_padding, **options
        )
    return getattr(torch, f"conv{x.ndim - 2}d")(x, weight, **options)


extern_kernels = SimpleNamespace(
    addmm=torch.addmm,
    baddbmm=torch.baddbmm,
    bias_addmm=torch.addmm,
    bmm=torch.bmm,
    convolution=_convolution,
    mm=torch.mm,
)


class AsyncCompile:
    def triton(self, kernel_name: str, source_code: str, device_str: str = "cuda") -> Any:
        names = {"__name__": kernel_name, "__file__": f"{kernel_name}.py"}
        exec(source_code, names)
        return names[kernel_name]

    def wait(self, scope: dict[str, Any]) -> None:
        """Each kernel is compiled when it is first launched."""


def run_intermediate_hooks(name: str, value: Tensor) -> None:
    """None can have been registered."""


def maybe_profile(should_profile: bool, *args: Any, **kwargs: Any) -> Any:
    return torch.profiler.profile(*args, **kwargs) if should_profile else nullcontext()


def print_performance(fn: Any, times: int = 10, repeat: int = 10, **options: Any) -> float:
    from triton.testing import do_bench

    seconds = do_bench(fn, return_mode="median") / 1000
    print(f"{seconds:.6f}")
    return seconds


def compiled_module_main(benchmark_name: str, benchmark_compiled_module_fn: Any) -> None:
    benchmark_compiled_module_fn(times=10, repeat=10)


_dynamo = SimpleNamespace(
    guards=SimpleNamespace(
        _empty_strided_cpu=_empty_strided_cpu,
        _empty_strided_cuda=_empty_strided_cuda,
        _empty_strided_cpu_pinned=_empty_strided_cpu,
        _empty_strided_mtia=_empty_strided_elsewhere,
        _empty_strided_xpu=_empty_strided_elsewhere,
        _reinterpret_tensor=reinterpret_tensor,
        assert_alignment=_assert_alignment,
        assert_size_stride_grouped=_assert_size_stride_grouped,
        copy_if_misaligned=_copy_if_misaligned,
        assert_size_stride=_assert_size_stride,
    )
)
_distributed_c10d = SimpleNamespace(
    _SymmetricMemory=SimpleNamespace(empty_strided_p2p=_empty_strided_elsewhere)
)
