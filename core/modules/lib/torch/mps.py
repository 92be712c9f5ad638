"""Apple's GPUs, which are as absent as Intel's."""

from torch.xpu import is_available

__all__ = ["is_available"]
