# error: line 12: only `tl` functions run in kernels, `libdevice.tanh`
"""A function of NumPy is given a tile."""
import numpy as np
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    x = tl.load(data + tl.arange(0, 16))
    y = np.tanh(x)


kernel[(1,)](torch.ones(64, device="cuda"), 4)
