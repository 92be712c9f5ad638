# error: line 10: must start with an ascii string
"""A kernel prints a tile without a label."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    print(tl.load(data))


kernel[(1,)](torch.ones(64, device="cuda"), 4)
