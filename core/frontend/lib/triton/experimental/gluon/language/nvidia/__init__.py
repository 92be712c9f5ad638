"""What is special to one generation of NVIDIA's GPUs."""

from .._missing import rejecting as _rejecting
from . import blackwell  # noqa: F401

__getattr__ = _rejecting(__name__, "ampere hopper")
