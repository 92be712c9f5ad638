# error: line 11: no parameter `dim`, write `axis=`
"""A reduction is given PyTorch's keyword."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    x = tl.load(data + tl.arange(0, 16))
    y = tl.sum(x, dim=0)


kernel[(1,)](torch.ones(64, device="cuda"), 4)
