# error: line 10: constant memory, tl.const
"""A kernel writes through a pointer declared tl.const."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data: tl.const):
    tl.store(data + 1, 0.0)


kernel[(1,)](torch.ones(4, device="cuda"))
