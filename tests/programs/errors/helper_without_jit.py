# error: line 14: not a jit function, @triton.jit
"""A helper lacks its decorator."""
import torch
import triton
import triton.language as tl


def double(x):
    return 2 * x


@triton.jit
def kernel(data, n):
    tl.store(data, double(n))


kernel[(1,)](torch.ones(64, device="cuda"), 4)
