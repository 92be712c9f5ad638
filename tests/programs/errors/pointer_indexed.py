# error: line 10: tl.load(data + index)
"""A pointer is indexed as if it were a tensor."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    first = data[0]


kernel[(1,)](torch.ones(64, device="cuda"), 4)
