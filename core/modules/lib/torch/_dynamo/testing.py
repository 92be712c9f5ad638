"""The inputs that Inductor's code makes for its own benchmark."""

import torch


def rand_strided(
    size: tuple[int, ...],
    stride: tuple[int, ...],
    dtype: torch.dtype = torch.float32,
    device: str = "cpu",
) -> torch.Tensor:
    count = 1 + sum((length - 1) * step for length, step in zip(size, stride))
    make = torch.randn if dtype.is_floating_point else torch.zeros
    return make(count, dtype=dtype, device=device).as_strided(size, stride)
