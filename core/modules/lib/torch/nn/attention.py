"""The choice of an attention backend. One implementation serves them all."""

from __future__ import annotations

from contextlib import nullcontext
from enum import Enum


class SDPBackend(Enum):
    ERROR = -1
    MATH = 0
    FLASH_ATTENTION = 1
    EFFICIENT_ATTENTION = 2
    CUDNN_ATTENTION = 3
    OVERRIDEABLE = 4


def sdpa_kernel(backends: SDPBackend | list[SDPBackend], set_priority: bool = False) -> nullcontext:
    return nullcontext()
