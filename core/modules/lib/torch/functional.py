"""Editors complete `import torch.functional as F` by mistake, and scripts keep the line."""

from _interpreter import lazy_exports
from torch.nn import functional as F  # noqa: F401

__getattr__ = lazy_exports(globals(), {"torch": "Tensor einsum meshgrid norm split"})
