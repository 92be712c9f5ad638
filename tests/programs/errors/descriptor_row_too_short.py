# error: line 10: at least 16 bytes, at least 4
"""A descriptor's block has rows of 8 bytes."""
import torch
import triton
import triton.language as tl


@triton.jit
def kernel(data, n):
    tl.make_tensor_descriptor(data, [4, 16], [16, 1], [4, 2])


kernel[(1,)](torch.ones(64, device="cuda"), 4)
