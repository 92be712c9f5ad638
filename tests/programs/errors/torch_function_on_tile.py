# error: line 11: `torch.exp`, only `tl` functions run in kernels, write `tl.exp`
"""A function of PyTorch is given a tile."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    x = tl.load(data + tl.arange(0, 16))
    y = torch.exp(x)


kernel[(1,)](torch.ones(64, device="cuda"), 4)
