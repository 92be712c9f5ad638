from torch import Tensor

__all__ = ["Tensor"]
