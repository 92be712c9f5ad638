"""The same device library as Triton's."""

from triton.language.extra import libdevice

__all__ = ["libdevice"]
