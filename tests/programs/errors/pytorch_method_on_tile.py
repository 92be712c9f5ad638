# error: line 11: no attribute `half`, x.to(tl.float16)
"""A tile is converted as in PyTorch."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    x = tl.load(data + tl.arange(0, 16))
    y = x.half()


kernel[(1,)](torch.ones(64, device="cuda"), 4)
