"""The build of PyTorch that this one stands for."""

import torch

__version__ = torch.__version__
cuda = "13.0"
hip = None
rocm = None
xpu = None
debug = False
