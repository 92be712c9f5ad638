"""The private calls in Inductor's host code."""

from __future__ import annotations

from types import SimpleNamespace

import torch
from torch import Tensor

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


_dynamo = SimpleNamespace(
    guards=SimpleNamespace(
        _empty_strided_cpu=_empty_strided_cpu,
        _empty_strided_cuda=_empty_strided_cuda,
        _reinterpret_tensor=reinterpret_tensor,
        assert_size_stride=_assert_size_stride,
    )
)
