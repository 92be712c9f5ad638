# error: line 11: only `tl` functions run in kernels, build it from operators
"""A function of PyTorch that `tl` lacks is given a tile."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    x = tl.load(data + tl.arange(0, 16))
    y = torch.nn.functional.relu(x)


kernel[(1,)](torch.ones(64, device="cuda"), 4)
