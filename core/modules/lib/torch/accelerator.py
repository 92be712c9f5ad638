"""The spellings of `torch.cuda` that name no vendor."""

from __future__ import annotations

import torch
from _interpreter import lazy_exports

__getattr__ = lazy_exports(
    globals(),
    {
        "torch.cuda": "current_stream device_count empty_cache is_available max_memory_allocated "
        "max_memory_reserved memory_allocated memory_reserved memory_stats "
        "reset_peak_memory_stats set_stream synchronize"
    },
)

current_device_index = torch.cuda.current_device
set_device_index = torch.cuda.set_device
device_index = torch.cuda.device


def current_accelerator(check_available: bool = False) -> torch.device:
    return torch.device("cuda")
