"""The tensor maps of Triton 3.2, made on the host. `triton.language._tensor_maps` reads them."""

import torch

_WORDS = 16
_NARROWEST_SWIZZLE = 32


def _tensor_map(element_size: int, *words: int) -> torch.Tensor:
    if element_size not in (1, 2, 4):
        raise ValueError(f"a tensor map takes elements of 1, 2 or 4 bytes, not {element_size}")
    padded = [*words, *[0] * (_WORDS - len(words))]
    return torch.tensor(padded, dtype=torch.int64, device="cuda").view(torch.int8)


def create_1d_tma_descriptor(ptr: int, dim: int, block_dim: int, element_size: int) -> torch.Tensor:
    return _tensor_map(element_size, ptr, dim)


def create_2d_tma_descriptor(
    ptr: int, dim1: int, dim0: int, block_dim1: int, block_dim0: int, element_size: int
) -> torch.Tensor:
    if block_dim0 * element_size < _NARROWEST_SWIZZLE:
        raise ValueError(f"block size too small: a row needs at least {_NARROWEST_SWIZZLE} bytes")
    return _tensor_map(element_size, ptr, dim1, dim0)
